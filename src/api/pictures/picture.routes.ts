import type { FastifyInstance } from "fastify";
import { Refusal } from "../../common/errors.ts";
import { Quota } from "../../common/quota.ts";
import { createScope } from "../../domain/core/scope.ts";
import { MAX_PICTURE_BYTES } from "../../domain/pictures/picture-files.ts";
import { pictureUrl, readPictureFile } from "../../domain/pictures/picture-reads.ts";
import { admitPicture, setPicture } from "../../domain/pictures/pictures.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { overloaded } from "../../graphql/operation/overload.ts";
import { clientOf } from "../../server/client.ts";
import { addFileRoute, holdBytes } from "../../server/file-route.ts";

export function addPictureRoutes(server: FastifyInstance, { services }: Operations): void {
  const uploads = new Quota<number>(MAX_PICTURE_BYTES, 3 * MAX_PICTURE_BYTES);

  addFileRoute(server, services, {
    method: "PUT",
    url: "/pictures/:nodeId",
    bodyLimit: MAX_PICTURE_BYTES,
    async admit(scope, { headers, params: { nodeId = "" } }, reply) {
      const bytes = Number(headers["content-length"] ?? MAX_PICTURE_BYTES);
      if (bytes > MAX_PICTURE_BYTES)
        throw new Refusal(
          "TOO_COMPLEX",
          "FILE_TOO_LARGE",
          `The picture has more than ${MAX_PICTURE_BYTES / 2 ** 20} MiB. Make it smaller.`,
        );
      await admitPicture(scope, nodeId);
      if (!holdBytes(uploads, scope, bytes, reply)) throw overloaded();
    },
    async handle(scope, file, request) {
      const { key, width, height } = await setPicture(scope, request.params.nodeId ?? "", file);
      return { url: pictureUrl(scope, clientOf(request).origin, { key }, "MEDIUM"), width, height };
    },
  });

  // An `<img>` sends no token, so the address itself is the secret. No shared cache may keep what has been removed.
  server.get<{ Params: { key: string; name: string } }>("/pictures/:key/:name", async (request, reply) => {
    const { key, name } = request.params;
    const bytes = await readPictureFile(createScope(services, null, clientOf(request).address), key, name);
    return reply.type("image/webp").header("cache-control", "private, max-age=31536000, immutable").send(bytes);
  });
}
