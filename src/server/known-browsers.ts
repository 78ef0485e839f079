import type { FastifyInstance, FastifyRequest } from "fastify";
import { createHmac } from "node:crypto";
import { DAY, SECOND } from "../common/clock.ts";
import { isSameSecret } from "../common/secrets.ts";
import { loadedClubOf } from "../domain/club/load-club.ts";
import { playerIdOfSender } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";

// A browser that has been logged in carries a signed cookie with its player's id. Limits count it apart from its
// network, so that a stranger on the same Wi-Fi cannot use up its logins. The cookie gives no access.

const LIFETIME = 400 * DAY;
const MARK = /(?:^|; )guildhall\.browser=(\d{1,10})\.([\w-]{43})/;

export const END_OF_MARK = "guildhall.browser=; Max-Age=0; Path=/";

declare module "fastify" {
  interface FastifyInstance {
    browserSecret: string;
  }
}

function signatureOf({ server }: FastifyRequest, playerId: number): string {
  return createHmac("sha256", server.browserSecret).update(String(playerId)).digest("base64url");
}

/** Returns the id of the player as whom this browser was last logged in. */
export function lastPlayerOf(request: FastifyRequest): number | null {
  const [, id, signature] = MARK.exec(request.headers.cookie ?? "") ?? [];
  return signature && isSameSecret(signature, signatureOf(request, Number(id))) ? Number(id) : null;
}

export function markKnownBrowsers(server: FastifyInstance, services: Services): void {
  server.decorate("browserSecret", { getter: () => loadedClubOf(services).browserSecret });
  const secure = services.settings.publicUrl?.startsWith("https:") ? "; Secure" : "";
  const attributes = `Max-Age=${LIFETIME / SECOND}; Path=/; HttpOnly; SameSite=Lax${secure}`;
  server.addHook("onSend", (request, reply, payload, done) => {
    // Only a browser sends an origin.
    const id = request.headers.origin === undefined ? null : playerIdOfSender(request.sender);
    if (id !== null && id !== request.client?.lastPlayerId)
      reply.header("set-cookie", `guildhall.browser=${id}.${signatureOf(request, id)}; ${attributes}`);
    done(null, payload);
  });
}
