import { displayName } from "../sessions/session-facts.ts";
import type { Announcement, SessionData } from "./announcement.ts";

const HEADLINES = {
  "session.created": "New session",
  "session.moved": "Moved",
  "session.starting": "Starting soon",
  "session.deleted": "Called off",
};

/**
 * A message quotes at most three texts, and escaping may double each. That makes 1,500 of Discord's 2,000 characters.
 */
const MAX_QUOTE_LENGTH = 250;
const SUPPRESS_EMBEDS = 4;

/** Discord shows any punctuation mark behind a backslash as itself. */
function quote(text: string): string {
  const clipped =
    text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
  return clipped.replace(/\s+/g, " ").replace(/[\\*_~`|<>#@:[\]()-]/g, "\\$&");
}

function describeSession(
  { title, game, hasGame, startsAt, location, seatsLeft, capacity, cancelReason }: SessionData,
  isOn: boolean,
  isForSeries: boolean,
): string {
  // Discord shows this form in each reader's own zone.
  const when = `<t:${Math.floor(Date.parse(startsAt) / 1000)}:F>`;
  const name = quote(displayName({ title }, game.name)) + (title === null || !hasGame ? "" : ` (${quote(game.name)})`);
  const details = [
    isForSeries ? `${when} and the later dates of its series` : when,
    cancelReason ? quote(cancelReason) : location && quote(location),
    isOn && `${seatsLeft} of ${capacity} seats free`,
  ];
  return `**${name}**\n${details.filter(Boolean).join(" · ")}`;
}

export function discordMessage({ type, data }: Announcement, isForSeries: boolean): object {
  const content =
    type === "quest.created"
      ? `New quest in ${quote(data.region.name)}: **${quote(data.name)}**, for ${data.reward} points\n> ${quote(data.description)}`
      : `${data.isCalledOff === false ? "No longer listed" : HEADLINES[type]}: ${describeSession(data, type !== "session.deleted", isForSeries)}`;
  return { content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS };
}
