import type { FastifyInstance } from "fastify";
import { forbidden } from "../common/errors.ts";
import { downloadBackup } from "../domain/admin/download-backup.ts";
import type { Services } from "../domain/core/scope.ts";
import { adminScope } from "./admin-scope.ts";

export function addBackupRoutes(server: FastifyInstance, services: Services): void {
  server.get("/backup", { exposeHeadRoute: false }, async (request, reply) => {
    const scope = await adminScope(services, request);
    // Such a token is what one gives to a bot, and a backup holds every password's hash.
    if (scope.caller?.token?.isReadOnly) throw forbidden("A read-only token cannot download a backup.");
    const { name, size, stream } = await downloadBackup(scope);
    return reply
      .type("application/gzip")
      .headers({
        "content-disposition": `attachment; filename="${name}"`,
        "content-length": size,
        "cache-control": "no-store",
      })
      .send(stream);
  });
}
