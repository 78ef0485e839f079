import { escape } from "es-toolkit";
import type { FastifyInstance } from "fastify";
import { createScope } from "../../domain/core/scope.ts";
import { linkPreview } from "../../domain/schedule/link-preview.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { clientOf } from "../../server/client.ts";
import { sendApp, sendAppWithTags } from "../../server/web.routes.ts";

/** A chat reads a link's Open Graph tags from its HTML, and runs no script. */
export function addLinkPreviewRoutes(server: FastifyInstance, { services }: Operations): void {
  server.get<{ Params: { id: string } }>("/sessions/:id", async (request, reply) => {
    if (!services.settings.hasPublicSchedule) return sendApp(reply);
    const { address, origin } = clientOf(request);
    const preview = await linkPreview(createScope(services, null, address), origin, request.params.id);
    if (!preview) return sendApp(reply);
    const tags = Object.entries(preview).map(
      ([name, text]) => `<meta property="og:${name}" content="${escape(text)}" />`,
    );
    return sendAppWithTags(reply, tags.join(""));
  });
}
