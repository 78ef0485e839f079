import type { Settings } from "../../domain/core/services.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import type { Announcement, SessionData } from "./announcement.ts";
import { QUIET, quote, timestampOf } from "./discord-text.ts";

const HEADLINES = {
  "session.created": "New session",
  "session.moved": "Moved",
  "session.starting": "Starting soon",
  "session.deleted": "Called off",
};

function describeSession(
  { title, game, hasGame, startsAt, location, seatsLeft, capacity, cancelReason, isCalledOff }: SessionData,
  isOn: boolean,
  isForSeries: boolean,
): string {
  const when = timestampOf(new Date(startsAt));
  const name = quote(displayName({ title }, game.name)) + (title === null || !hasGame ? "" : ` (${quote(game.name)})`);
  const details = [
    isForSeries ? `${when} and the later dates of its series` : when,
    // The place of a session that has turned private is not repeated.
    cancelReason ? quote(cancelReason) : isCalledOff !== false && location && quote(location),
    isOn && `${seatsLeft} of ${capacity} seats free`,
  ];
  return `**${name}**\n${details.filter(Boolean).join(" · ")}`;
}

/** A message quotes at most three texts, which makes 1,500 of Discord's 2,000 characters. */
export function discordMessage({ type, data }: Announcement, isForSeries: boolean): object {
  const content =
    type === "quest.created"
      ? `New quest in ${quote(data.region.name)}: **${quote(data.name)}**, for ${data.reward} points\n> ${quote(data.description)}`
      : `${data.isCalledOff === false ? "No longer listed" : HEADLINES[type]}: ${describeSession(data, type !== "session.deleted", isForSeries)}`;
  return { content, ...QUIET };
}

/** With its escapes and its link, this stays within Discord's 2,000 characters. */
export function announcementMessage(
  { publicUrl }: Settings,
  { id, title, text }: Record<"title" | "text", string> & { id: number },
): object {
  const link = publicUrl && `${publicUrl}/announcements/${id}`;
  // No text holds a NUL, so that can keep the line breaks through the clipping.
  const lines = quote(text.replaceAll("\n", "\0"), 700).replaceAll("\0", "\n");
  return { content: [`**${quote(title)}**`, lines, link].filter(Boolean).join("\n"), ...QUIET };
}
