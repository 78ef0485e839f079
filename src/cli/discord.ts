import { readConfig } from "../app/config.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { COMMANDS } from "../domain/discord/interactions.ts";
import { callDiscord, DiscordError } from "../domain/discord/rest.ts";
import { readEnvironment } from "./read-environment.ts";

/** These are View Channel and Send Messages. */
const PERMISSIONS = 1024 + 2048;

function failWith(ifRefused: string): (error: unknown) => never {
  return (error) => {
    const status = error instanceof DiscordError ? error.status : 0;
    const advice = status === 401 ? "Discord refused GUILDHALL_DISCORD_BOT_TOKEN. Copy it afresh." : ifRefused;
    throw new SetupError(
      `${[401, 403, 404].includes(status) ? advice : "The request to Discord failed."}\nThe cause: ${messageOf(error)}`,
    );
  };
}

/** It needs no database, so it also runs beside a server. */
export async function registerCommand(): Promise<void> {
  const { settings } = readConfig(await readEnvironment());
  const { discordApp: app, publicUrl } = settings;
  if (!app)
    throw new SetupError(
      "The Discord app is off. Set GUILDHALL_DISCORD_PUBLIC_KEY, GUILDHALL_DISCORD_BOT_TOKEN and GUILDHALL_DISCORD_CHANNEL_ID.",
    );

  const definitions = COMMANDS.map(({ definition }) => definition);
  await callDiscord(settings, app, `PUT /applications/${app.clientId}/commands`, definitions).catch(
    failWith("GUILDHALL_DISCORD_CLIENT_ID is not the application of this bot."),
  );
  const install = new URLSearchParams({
    client_id: app.clientId,
    scope: "bot applications.commands",
    permissions: String(PERMISSIONS),
  });
  console.log(
    [
      `Registered ${definitions.map(({ name }) => `/${name}`).join(", ")}.`,
      `Add the bot to your server  ${app.url}/oauth2/authorize?${install.toString()}`,
      `Interactions Endpoint URL   ${publicUrl}/discord/interactions`,
      `OAuth2 redirect             ${publicUrl}/auth/discord/callback`,
    ].join("\n  "),
  );

  const { body: channel } = await callDiscord<{ name: string }>(settings, app, `GET /channels/${app.channelId}`).catch(
    failWith("The bot cannot see GUILDHALL_DISCORD_CHANNEL_ID. Add it with the link above, and run this again."),
  );
  console.log(`The bot sees #${channel.name}. It also needs Send Messages there.`);
}
