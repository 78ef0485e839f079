import type { APIMessage } from "discord-api-types/v10";
import { MINUTE } from "../../common/clock.ts";
import type { DiscordPost } from "../../db/generated/client.ts";
import type { DiscordApp, Services } from "../../domain/core/services.ts";
import { urlOf } from "../../domain/sessions/session-facts.ts";
import { missingPermissions, readChannel } from "./permissions.ts";
import { ROW } from "./protocol.ts";
import { callDiscord, DiscordError } from "./rest.ts";

const PAGE_SIZE = 100;
const MAX_PAGES = 5;

/** Interactions are refused where the clocks differ by more. */
const MAX_CLOCK_ERROR = 5 * MINUTE;

/** An id's upper bits count the milliseconds since 2015. */
function firstIdAt(time: number): bigint {
  return BigInt(time - Date.UTC(2015, 0)) << 22n;
}

function linksTo({ components = [] }: APIMessage, url: string): boolean {
  return components.some((row) => row.type === ROW && row.components.some((each) => "url" in each && each.url === url));
}

/** Discord shows an empty history to a bot that may not read it. */
async function requireHistory({ settings }: Services, app: DiscordApp, channelId: string): Promise<void> {
  const missing = await missingPermissions(settings, app, await readChannel(settings, app, channelId));
  if (missing.includes("Read Message History")) throw new DiscordError(403, { message: "No Read Message History" });
}

/** Looks in the channel's history for a message that was sent at about that time, and returns its id. */
export async function findMessage(
  services: Services,
  app: DiscordApp,
  { channelId, sessionId }: DiscordPost,
  sentAt: Date,
): Promise<string | null> {
  const url = urlOf(services, "", { id: sessionId });
  let after = firstIdAt(sentAt.getTime() - MAX_CLOCK_ERROR);
  for (let page = 0; page < MAX_PAGES; page++) {
    const route = `GET /channels/${channelId}/messages?after=${after}&limit=${PAGE_SIZE}` as const;
    const { body: messages } = await callDiscord<APIMessage[]>(services.settings, app, route);
    const found = messages.find((message) => message.author.id === app.clientId && linksTo(message, url));
    if (found) return found.id;
    if (messages.length === 0) await requireHistory(services, app, channelId);
    if (messages.length < PAGE_SIZE) break;
    after = messages.reduce((latest, { id }) => (BigInt(id) > latest ? BigInt(id) : latest), after);
  }
  return null;
}
