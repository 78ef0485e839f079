import type { RESTError } from "discord-api-types/v10";
import { SECOND } from "../../common/clock.ts";
import { discordUserAgent, requestedPause, sendRequest } from "../../common/http.ts";
import { QueuePause } from "../../domain/core/jobs.ts";
import type { DiscordApp, Settings } from "../../domain/core/services.ts";
import { TOO_MANY_EDITS } from "./protocol.ts";

export class DiscordError extends Error {
  constructor(
    readonly status: number,
    readonly body: Partial<RESTError> | null,
  ) {
    super(`status ${status}${body?.message ? `, ${body.message}` : ""}${body?.code ? ` (${body.code})` : ""}`);
  }

  /** Only the operator can mend these, and Discord bans a sender that gets 10,000 in ten minutes. */
  get isRefusal(): boolean {
    return [401, 403, 404].includes(this.status);
  }
}

export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;

interface DiscordReply<Body> {
  body: Body;
  /** The route takes no further request for this many milliseconds. */
  pause: number;
}

/** Calls Discord's API as the app's bot. A rate limit is thrown as a `QueuePause`. */
export async function callDiscord<Body>(
  settings: Settings,
  { url, botToken }: DiscordApp,
  route: Route,
  payload?: object,
): Promise<DiscordReply<Body>> {
  const [method, path] = route.split(" ");
  const response = await sendRequest(`${url}/api/v10${path}`, {
    method,
    headers: {
      authorization: `Bot ${botToken}`,
      "user-agent": discordUserAgent(settings),
      ...(payload && { "content-type": "application/json" }),
    },
    body: payload && JSON.stringify(payload),
  });
  const { ok, status, headers } = response;
  const body = (await response.json().catch((error: unknown) => {
    // A reply that breaks off is as good as lost.
    if (ok && status !== 204) throw error;
    return null;
  })) as Partial<RESTError> | null;
  // The cap on edits of old messages must not hold up new posts and deletions.
  const asked = status === 429 && body?.code !== TOO_MANY_EDITS ? requestedPause(headers, body, new Date()) : undefined;
  if (asked !== undefined) throw new QueuePause("status 429", asked);
  if (!ok) throw new DiscordError(status, body);
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  return {
    body: body as Body,
    pause: isSpent ? Math.ceil(Number(headers.get("x-ratelimit-reset-after")) * SECOND) : 0,
  };
}
