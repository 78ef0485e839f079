import { QueuePause } from "../../domain/core/jobs.ts";
import type { OutsideService } from "../../domain/core/outside-services.ts";
import { TOO_MANY_EDITS, UNKNOWN_MESSAGE } from "./protocol.ts";
import { DiscordError } from "./rest.ts";

export const DISCORD_APP: OutsideService = {
  name: "DISCORD_APP",
  label: "Discord app",
  purpose: "It posts sessions with a Join button, and announcements.",
  isOn: ({ settings }) => settings.discordApp !== null,
  setUp: "Whoever runs the server sets it up as the manual's page on Discord says.",
  adviceFor(error) {
    // A pause is Discord's way of working, and a moderator may delete any message.
    if (error instanceof QueuePause) return null;
    if (!(error instanceof DiscordError) || error.status >= 500)
      return "Discord did not answer. Posts are tried again by themselves.";
    if (error.body?.code === UNKNOWN_MESSAGE || error.body?.code === TOO_MANY_EDITS) return null;
    return error.status === 401
      ? "Discord refused the bot's token. Make a new one, and set it in GUILDHALL_DISCORD_BOT_TOKEN."
      : "Check in Discord that the channel exists, and that the bot may view it, read its history and send messages.";
  },
};
