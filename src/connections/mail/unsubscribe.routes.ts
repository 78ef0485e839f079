import type { FastifyInstance } from "fastify";
import { Refusal } from "../../common/errors.ts";
import { createScope } from "../../domain/core/scope.ts";
import { unsubscribe } from "../../domain/players/mailbox.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { SMALL_BODY_BYTES } from "../../graphql/operation/shares.ts";
import { clientOf } from "../../server/client.ts";
import { sendApp } from "../../server/web.routes.ts";

/** Serves the one-click unsubscribe of RFC 8058. Mail scanners open links, so a GET only shows a page. */
export function addUnsubscribeRoutes(server: FastifyInstance, { services }: Operations): void {
  void server.register((routes, _options, done) => {
    // The body comes in either form encoding, and says nothing that the address does not.
    routes.addContentTypeParser("*", { parseAs: "buffer" }, (_request, _body, parsed) => parsed(null));
    routes.get("/unsubscribe/:key", (_request, reply) => sendApp(reply));
    routes.post<{ Params: { key: string }; Querystring: { only?: string } }>(
      "/unsubscribe/:key",
      { bodyLimit: SMALL_BODY_BYTES },
      async (request) => {
        const kind = request.query.only === "announcements" ? "ANNOUNCEMENT" : null;
        if (await unsubscribe(createScope(services, null, clientOf(request).address), request.params.key, kind))
          return `You will get no more ${kind ? "announcements" : "notifications"} by e-mail.`;
        throw new Refusal(
          "NOT_FOUND",
          "LINK_NOT_FOUND",
          "This link no longer works. Choose your e-mails in your settings.",
        );
      },
    );
    done();
  });
}
