import { readConfig } from "../app/config.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { COMMANDS } from "../connections/discord/interactions.ts";
import {
  missingPermissions,
  NEEDED,
  NEEDED_BITS,
  readChannel,
  readServers,
} from "../connections/discord/permissions.ts";
import { CHANNELS_WITHOUT_MESSAGES, UNKNOWN_CHANNEL } from "../connections/discord/protocol.ts";
import { callDiscord, DiscordError } from "../connections/discord/rest.ts";
import type { DiscordApp, Settings } from "../domain/core/services.ts";
import { readEnvironment } from "./read-environment.ts";

const CHANNEL_SETTING = "GUILDHALL_DISCORD_CHANNEL_ID";

function failure(error: unknown, ifRefused?: string): SetupError {
  const refusal = error instanceof DiscordError && error.isRefusal ? error : undefined;
  const advice =
    refusal?.status === 401 ? "Discord refused GUILDHALL_DISCORD_BOT_TOKEN. Copy it afresh." : refusal && ifRefused;
  return new SetupError(`${advice ?? "The request to Discord failed."}\nThe cause: ${messageOf(error)}`);
}

/** A channel's own permissions beat those of the link that adds the bot. */
function howToAllow(permissions: string[]): string {
  const list = new Intl.ListFormat("en-GB").format(permissions);
  return `In Discord, open Edit Channel, then Permissions, add the bot, and allow it ${list}.`;
}

async function adviseOnUnseenChannel(settings: Settings, app: DiscordApp, error: unknown): Promise<string | undefined> {
  if (!(error instanceof DiscordError && error.isRefusal)) return undefined;
  if (error.body?.code === UNKNOWN_CHANNEL) return `${CHANNEL_SETTING} is no channel's id. Copy it afresh.`;
  const servers = (await readServers(settings, app)).map(({ name }) => name);
  if (servers.length === 0) return "The bot is in no server yet. Add it with the link above, and run this again.";
  return [
    `The bot is in ${servers.join(", ")}, but cannot see ${CHANNEL_SETTING}.`,
    `If the channel is for members only: ${howToAllow(NEEDED)}`,
    "If it is in another server, add the bot there with the link above.",
  ].join("\n");
}

/** Returns the channel's name. */
async function checkChannel(settings: Settings, app: DiscordApp): Promise<string> {
  const channel = await readChannel(settings, app, app.channelId).catch(async (error: unknown) => {
    throw failure(error, await adviseOnUnseenChannel(settings, app, error));
  });
  const kind = CHANNELS_WITHOUT_MESSAGES.get(channel.type);
  if (kind)
    throw new SetupError(
      `#${channel.name} is ${kind}, which takes no messages. Set ${CHANNEL_SETTING} to a text channel.`,
    );
  const missing = await missingPermissions(settings, app, channel);
  if (missing.length > 0)
    throw new SetupError(`The bot lacks a permission in #${channel.name}. ${howToAllow(missing)}`);
  return channel.name;
}

/** It needs no database, so it also runs beside a server. */
export async function registerCommand(): Promise<void> {
  const { settings } = readConfig(await readEnvironment());
  const { discordApp: app, publicUrl } = settings;
  if (!app)
    throw new SetupError(
      `The Discord app is off. Set GUILDHALL_DISCORD_PUBLIC_KEY, GUILDHALL_DISCORD_BOT_TOKEN and ${CHANNEL_SETTING}.`,
    );

  const definitions = COMMANDS.map(({ definition }) => definition);
  await callDiscord(settings, app, `PUT /applications/${app.clientId}/commands`, definitions).catch(
    (error: unknown) => {
      throw failure(error, "GUILDHALL_DISCORD_CLIENT_ID is not the application of this bot.");
    },
  );
  const install = new URLSearchParams({
    client_id: app.clientId,
    scope: "bot applications.commands",
    permissions: String(NEEDED_BITS),
  });
  console.log(
    [
      `Registered ${definitions.map(({ name }) => `/${name}`).join(", ")}.`,
      `Add the bot to your server  ${app.url}/oauth2/authorize?${install.toString()}`,
      `Interactions Endpoint URL   ${publicUrl}/discord/interactions`,
      `OAuth2 redirect             ${publicUrl}/auth/discord/callback`,
    ].join("\n  "),
  );

  const name = await checkChannel(settings, app).catch((error: unknown) => {
    throw error instanceof SetupError ? error : failure(error);
  });
  console.log(`The bot can post in #${name}.`);
}
