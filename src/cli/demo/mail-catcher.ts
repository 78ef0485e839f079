import { escape } from "es-toolkit";
import type { FastifyInstance } from "fastify";
import type { Mail, Mailer } from "../../domain/core/mailer.ts";

const MAX_KEPT = 200;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const STYLE = `body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif }
details { padding: .5rem 0; border-top: 1px solid #ccc } summary { cursor: pointer } small { display: block; color: #555 }
iframe { width: 100%; height: 22rem; border: 0 } pre { overflow: auto }`;

function itemOf({ to, subject, html, calendar }: Mail): string {
  const page = html.replace("<body", '<base target="_blank"><body');
  return `<details><summary>${escape(subject)}<small>To ${escape(to)}</small></summary>
<iframe title="The message" srcdoc="${escape(page)}"></iframe>${calendar ? `<pre>${escape(String(calendar.content))}</pre>` : ""}</details>`;
}

/** Keeps the demo's mail in place of sending it, and shows it at `/mail`. */
export class MailCatcher implements Mailer {
  readonly from = { name: "The Sample Table", address: "hello@example.org" };
  private caught: Mail[] = [];

  send(mail: Mail): Promise<void> {
    this.caught = [mail, ...this.caught].slice(0, MAX_KEPT);
    return Promise.resolve();
  }

  addRoutes(server: FastifyInstance): void {
    server.get("/mail", (_request, reply) =>
      reply.headers({ "content-security-policy": POLICY, "cache-control": "no-store" }).type("text/html; charset=utf-8")
        .send(`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Caught mail</title>
<style>${STYLE}</style><main><h1>Caught mail</h1><p>The demo sends nothing. The newest is first; reload for more.</p>
${this.caught.map(itemOf).join("\n")}</main></html>`),
    );
  }
}
