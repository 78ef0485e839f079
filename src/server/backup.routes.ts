import type { FastifyInstance } from "fastify";
import { downloadBackup } from "../domain/admin/download-backup.ts";
import type { Services } from "../domain/core/services.ts";
import { adminScope } from "./admin-scope.ts";

export function addBackupRoutes(server: FastifyInstance, services: Services): void {
  server.get("/backup", { exposeHeadRoute: false }, async (request, reply) => {
    const { name, size, stream } = await downloadBackup(await adminScope(services, request));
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
