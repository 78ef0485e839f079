import type { APIInteraction } from "discord-api-types/v10";
import type { FastifyInstance } from "fastify";
import { Refusal } from "../../common/errors.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { limitUploads } from "../../server/limit-uploads.ts";
import { answerInteraction } from "./interactions.ts";
import { isFromDiscord } from "./signature.ts";

/** An interaction holds at most one message, with its member and its channel. */
const bodyLimit = 256 * 1024;

export function addDiscordRoutes(server: FastifyInstance, { services, shares }: Operations): void {
  const app = services.settings.discordApp;
  if (!app) return;
  void server.register((routes, _options, done) => {
    limitUploads(routes, shares);
    // The signature is of the very bytes that were sent.
    routes.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, parsed) => parsed(null, body));
    routes.post<{ Body: Buffer | undefined }>(
      "/discord/interactions",
      { bodyLimit },
      ({ headers, body = Buffer.alloc(0) }) => {
        const [signature, timestamp] = [
          String(headers["x-signature-ed25519"]),
          String(headers["x-signature-timestamp"]),
        ];
        if (!isFromDiscord(app, { signature, timestamp, body }, services.clock()))
          throw new Refusal(
            "UNAUTHENTICATED",
            "BAD_SIGNATURE",
            "The signature is wrong, or its time is over five minutes off.",
          );
        return answerInteraction(services, app, JSON.parse(body.toString()) as APIInteraction);
      },
    );
    done();
  });
}
