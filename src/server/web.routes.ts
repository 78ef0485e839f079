import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { packagePath } from "../common/package.ts";

/** GraphiQL's editor writes inline styles. Nothing is loaded from anywhere else. */
const PLAYGROUND_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

export async function addWebRoutes(server: FastifyInstance): Promise<void> {
  const root = packagePath("dist/web");
  // An asset's name holds a hash of its content, so it can be kept for ever.
  await server.register(fastifyStatic, { root: `${root}/assets`, prefix: "/assets/", immutable: true, maxAge: "1y" });
  server.get("/playground", (_request, reply) =>
    reply
      .header("content-security-policy", PLAYGROUND_POLICY)
      .sendFile("playground/index.html", root, { immutable: false, maxAge: 0 }),
  );
  server.get("/", (_request, reply) => reply.redirect("/playground"));
}
