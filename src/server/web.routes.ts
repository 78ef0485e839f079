import { readFile } from "node:fs/promises";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import { packagePath } from "../common/package.ts";

const ROOT = packagePath("dist/web");

const APP_POLICY =
  "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/** GraphiQL's editor writes inline styles. */
const PLAYGROUND_POLICY = `${APP_POLICY}; style-src 'self' 'unsafe-inline'; font-src 'self' data:`;

function withPolicy(reply: FastifyReply, policy: string): FastifyReply {
  return reply.headers({ "content-security-policy": policy, "referrer-policy": "no-referrer" });
}

function sendPage(reply: FastifyReply, file: string, policy: string): FastifyReply {
  // Pages are never cached. Every file in an npm package has the same date, so a new release would look unchanged.
  return withPolicy(reply, policy).sendFile(file, ROOT, {
    immutable: false,
    maxAge: 0,
    etag: false,
    lastModified: false,
  });
}

/** The web app does its own routing, so a browser gets it for any path that the server does not know. */
export function sendApp(reply: FastifyReply): FastifyReply {
  return sendPage(reply, "index.html", APP_POLICY);
}

/** `tags` is HTML for the page's head. */
export async function sendAppWithTags(reply: FastifyReply, tags: string): Promise<FastifyReply> {
  const page = await readFile(`${ROOT}/index.html`, "utf8");
  return withPolicy(reply, APP_POLICY)
    .type("text/html; charset=utf-8")
    .header("cache-control", "no-cache")
    .send(page.replace("</head>", (end) => tags + end));
}

export async function addWebRoutes(server: FastifyInstance): Promise<void> {
  // An asset's name holds a hash of its content, so it can be kept for ever.
  await server.register(fastifyStatic, {
    root: `${ROOT}/assets`,
    prefix: "/assets/",
    preCompressed: true,
    immutable: true,
    maxAge: "1y",
  });
  server.get("/playground", (_request, reply) => sendPage(reply, "playground/index.html", PLAYGROUND_POLICY));
  server.get("/", (_request, reply) => sendApp(reply));
}
