import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { filled, line, parseInput } from "../common/input.ts";
import type { Services } from "../domain/core/services.ts";
import { importGames, requireNoRunningImport } from "../domain/import/import-games.ts";
import { MAX_FILE_BYTES } from "../domain/import/limits.ts";
import { adminScope } from "./admin-scope.ts";

const flag = z.preprocess(String, z.stringbool("must be true or false")).optional();
const word = z.preprocess(String, filled(line(250))).optional();

const parameters = {
  dryRun: flag,
  map: z.preprocess((entries) => [entries].flat(), z.array(z.string())).optional(),
  header: flag,
  encoding: word,
  sheet: word,
  ownedOnly: flag,
  fillUnknown: flag,
};

/** The schema is strict, because ignoring a misspelt `dryRun` would store the file. */
const importQuery = z.strictObject(parameters, `may have only the parameters ${Object.keys(parameters).join(", ")}`);

export function addImportRoutes(server: FastifyInstance, services: Services): void {
  async function admit(request: FastifyRequest): Promise<void> {
    await adminScope(services, request);
    requireNoRunningImport(services);
  }

  // This is a separate plugin, so that only this route accepts any body as bytes.
  void server.register((routes, _options, done) => {
    routes.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, parsed) => parsed(null, body));
    routes.post<{ Body: Buffer | undefined }>("/import", { bodyLimit: MAX_FILE_BYTES, onRequest: admit }, (request) =>
      importGames(services, request.body ?? Buffer.alloc(0), parseInput(importQuery, request.query)),
    );
    done();
  });
}
