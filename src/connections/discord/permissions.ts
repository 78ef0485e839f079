import type {
  APIGuildMember,
  APIGuildTextChannel,
  APIOverwrite,
  GuildTextChannelType,
  RESTGetAPICurrentUserGuildsResult,
} from "discord-api-types/v10";
import type { DiscordApp, Settings } from "../../domain/core/services.ts";
import { THREADS } from "./protocol.ts";
import { callDiscord } from "./rest.ts";

/** The keys are the names in Discord's settings. */
const BITS = {
  Administrator: 1n << 3n,
  "View Channel": 1n << 10n,
  "Send Messages": 1n << 11n,
  "Read Message History": 1n << 16n,
  "Send Messages in Threads": 1n << 38n,
};

export type Permission = keyof typeof BITS;

export type Channel = APIGuildTextChannel<GuildTextChannelType>;

/** The history is read only to find a message whose reply was lost. */
export const NEEDED: Permission[] = ["View Channel", "Send Messages", "Read Message History"];
const NEEDED_IN_THREADS: Permission[] = ["View Channel", "Send Messages in Threads", "Read Message History"];

export const NEEDED_BITS = NEEDED.reduce((bits, name) => bits | BITS[name], 0n);

export async function readChannel(settings: Settings, app: DiscordApp, id: string): Promise<Channel> {
  return (await callDiscord<Channel>(settings, app, `GET /channels/${id}`)).body;
}

export async function readServers(settings: Settings, app: DiscordApp): Promise<RESTGetAPICurrentUserGuildsResult> {
  return (await callDiscord<RESTGetAPICurrentUserGuildsResult>(settings, app, "GET /users/@me/guilds")).body;
}

/** Among overwrites of one rank, allowing beats denying. */
function overwrite(bits: bigint, overwrites: APIOverwrite[]): bigint {
  const all = (kind: "allow" | "deny"): bigint => overwrites.reduce((sum, each) => sum | BigInt(each[kind]), 0n);
  return (bits & ~all("deny")) | all("allow");
}

/** Discord has no route that tells a bot its permissions in a channel, so they are worked out by its rules. */
export async function missingPermissions(settings: Settings, app: DiscordApp, channel: Channel): Promise<Permission[]> {
  const { guild_id: serverId, parent_id: parentId } = channel;
  const inServer = BigInt((await readServers(settings, app)).find(({ id }) => id === serverId)?.permissions ?? 0);
  if (inServer & BITS.Administrator) return [];
  const isThread = THREADS.includes(channel.type);
  const { permission_overwrites: overwrites = [] } =
    isThread && parentId ? await readChannel(settings, app, parentId) : channel;
  const { body: bot } = await callDiscord<APIGuildMember>(
    settings,
    app,
    `GET /guilds/${serverId}/members/${app.clientId}`,
  );
  // The role of everyone has the server's id. A later rank beats an earlier one.
  const inChannel = [[serverId], bot.roles, [app.clientId]]
    .map((ids) => overwrites.filter(({ id }) => ids.includes(id)))
    .reduce(overwrite, inServer);
  return (isThread ? NEEDED_IN_THREADS : NEEDED).filter((name) => !(inChannel & BITS[name]));
}
