import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyInstance } from "fastify";
import { createDocumentCache } from "../api/operation/document-cache.ts";
import { Operations } from "../api/operation/operations.ts";
import { createSchema } from "../api/schema.ts";
import type { Services } from "../domain/core/scope.ts";
import { createApollo } from "./apollo.ts";

export async function addGraphqlRoutes(server: FastifyInstance, services: Services): Promise<void> {
  const operations = new Operations(createSchema(), services);
  const documents = createDocumentCache();
  const apollo = createApollo(operations, documents, server.log);
  await apollo.start();
  server.addHook("onClose", () => apollo.stop());
  server.route({
    url: "/graphql",
    method: ["GET", "POST"],
    handler: fastifyApolloHandler(apollo, { context: (request) => Promise.resolve({ request }) }),
  });
}
