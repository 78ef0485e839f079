import type { APIAllowedMentions, MessageFlags } from "discord-api-types/v10";
import { clip } from "../../common/clip.ts";

// The Discord webhook and the Discord app share these.

/** A message with these pings no one, and its links get no previews. */
export const QUIET: { allowed_mentions: APIAllowedMentions; flags: MessageFlags.SuppressEmbeds } = {
  allowed_mentions: { parse: [] },
  flags: 4,
};

/** Discord shows any punctuation mark behind a backslash as itself. Escaping may double the length. */
export function quote(text: string, maxLength = 250): string {
  return clip(text, maxLength).replace(/[\\*_~`|<>#@:[\]()-]/g, "\\$&");
}

/** Discord shows this form in each reader's own zone. */
export function timestampOf(instant: Date): string {
  return `<t:${Math.floor(instant.getTime() / 1000)}:F>`;
}
