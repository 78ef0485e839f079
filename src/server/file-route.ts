import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Quota } from "../common/quota.ts";
import { actorOf, type Scope } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";
import { routeScope } from "./route-scope.ts";

export type FileRequest = FastifyRequest<{
  Body: Buffer | undefined;
  Params: Record<string, string>;
  Querystring: Record<string, unknown>;
}>;

interface FileRoute {
  method: "POST" | "PUT";
  url: string;
  bodyLimit: number;
  /** This runs before the body is read. */
  admit: (scope: Scope, request: FileRequest, reply: FastifyReply) => Promise<void>;
  handle: (scope: Scope, file: Buffer, request: FileRequest) => Promise<object>;
}

/** Counts a file against the bytes that may be arriving or waiting, until its request is answered. It is false if they are too many. */
export function holdBytes(uploads: Quota<number>, scope: Scope, bytes: number, { raw }: FastifyReply): boolean {
  const release = uploads.take(actorOf(scope).id, bytes);
  if (!release) return false;
  if (raw.destroyed) release();
  raw.once("close", release);
  return true;
}

/** Adds a route to which a player sends a file as the body, with any content type. */
export function addFileRoute(
  server: FastifyInstance,
  services: Services,
  { admit, handle, ...route }: FileRoute,
): void {
  const scopes = new WeakMap<FastifyRequest, Scope>();
  // This is a separate plugin, so that only this route accepts any body as bytes.
  void server.register((routes, _options, done) => {
    routes.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, parsed) => parsed(null, body));
    routes.route({
      ...route,
      async onRequest(request: FileRequest, reply) {
        const scope = await routeScope(services, request);
        scopes.set(request, scope);
        await admit(scope, request, reply);
      },
      handler: (request: FileRequest) => handle(scopes.get(request) as Scope, request.body ?? Buffer.alloc(0), request),
    });
    done();
  });
}
