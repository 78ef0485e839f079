import type { FastifyInstance } from "fastify";
import { downloadBackup } from "../../domain/admin/download-backup.ts";
import { noteBackupCopy } from "../../domain/club/daily-backups.ts";
import { actorOf, requireAdmin } from "../../domain/core/scope.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { routeScope } from "../../server/route-scope.ts";

export function addBackupRoutes(server: FastifyInstance, { services }: Operations): void {
  server.get("/backup", { exposeHeadRoute: false }, async (request, reply) => {
    const scope = await routeScope(services, request);
    requireAdmin(actorOf(scope));
    const { name, size, stream } = await downloadBackup(scope);
    reply.raw.once("finish", () => void noteBackupCopy(services));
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
