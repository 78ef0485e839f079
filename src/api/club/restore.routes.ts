import type { FastifyInstance } from "fastify";
import { restoreClub } from "../../domain/club/restore-club.ts";
import { createScope } from "../../domain/core/scope.ts";
import { Operations } from "../../graphql/operation/operations.ts";
import { clientOf } from "../../server/client.ts";

export function addRestoreRoutes(server: FastifyInstance, { services }: Operations): void {
  void server.register((routes, _options, done) => {
    // The handler streams the body to a file, once it knows that the sender may restore.
    routes.addContentTypeParser("*", (_request, _body, parsed) => parsed(null));
    routes.post("/restore", async (request) => {
      const { headers, raw: stream } = request;
      const client = clientOf(request);
      const upload = { code: headers["setup-code"]?.toString(), bytes: Number(headers["content-length"]), stream };
      await restoreClub(createScope(services, null, client.address), client, upload);
      return { name: services.settings.name };
    });
    done();
  });
}
