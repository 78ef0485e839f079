import fastifyCookie from "@fastify/cookie";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { SECOND } from "../../common/clock.ts";
import { randomSecret } from "../../common/secrets.ts";
import { createScope, type Scope } from "../../domain/core/scope.ts";
import { providersOf } from "../../domain/sign-in/providers.ts";
import { beginSignIn, completeSignIn } from "../../domain/sign-in/redirects.ts";
import { TICKET_LIFETIME } from "../../domain/sign-in/tickets.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { clientOf } from "../../server/client.ts";

/** The web app takes a ticket only if this cookie holds its start, so no one can be lured with a link to another's. */
const TICKET_MARK = { name: "guildhall.ticket", length: 12 };

export function addSignInRoutes(server: FastifyInstance, { services }: Operations): void {
  const secure = services.settings.publicUrl?.startsWith("https:") ?? false;
  const options = { path: "/", secure, sameSite: "lax", maxAge: TICKET_LIFETIME / SECOND } as const;
  // With this prefix, a browser takes the cookie from no other subdomain.
  const prefix = secure ? "__Host-" : "";
  const scopeOf = (request: FastifyRequest): Scope => createScope(services, null, clientOf(request).address);
  /** What follows the `#` reaches no server and no log. */
  const toApp = (reply: FastifyReply, fragment: string): FastifyReply => reply.redirect(`/signin#${fragment}`, 303);

  void server.register(async (routes) => {
    await routes.register(fastifyCookie);
    routes.addHook("onRequest", (_request, reply, done) => {
      reply.headers({ "cache-control": "no-store", "referrer-policy": "no-referrer" });
      done();
    });

    for (const provider of providersOf(services)) {
      const secretCookie = `${prefix}guildhall.${provider.key}`;

      routes.get(`/auth/${provider.key}`, async (request, reply) => {
        const secret = randomSecret();
        const begun = await beginSignIn(scopeOf(request), provider, secret);
        if ("failure" in begun) return toApp(reply, `error=${begun.failure}`);
        return reply.setCookie(secretCookie, secret, { ...options, httpOnly: true }).redirect(begun.url, 303);
      });

      routes.get(`/auth/${provider.key}/callback`, async (request, reply) => {
        const answer = new URL(request.url, "http://localhost").searchParams;
        const done = await completeSignIn(scopeOf(request), provider, request.cookies[secretCookie], answer);
        if ("failure" in done) return toApp(reply, `error=${done.failure}`);
        reply.clearCookie(secretCookie, options);
        reply.setCookie(prefix + TICKET_MARK.name, done.ticket.slice(0, TICKET_MARK.length), options);
        return toApp(reply, done.ticket);
      });
    }
  });
}
