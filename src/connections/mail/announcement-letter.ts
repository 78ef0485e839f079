import { formatInstant } from "../../common/calendar.ts";
import type { Transaction } from "../../db/transaction.ts";
import { announcementVisibility } from "../../domain/announcements/announcements.loaders.ts";
import { isForWholeClub } from "../../domain/announcements/announcements.ts";
import type { Services } from "../../domain/core/services.ts";
import { gameNameIn } from "../../domain/games/game-reads.ts";
import { displayName } from "../../domain/sessions/session-facts.ts";
import type { Letter } from "./letter.ts";

/** An announcement is a message of its own, so that its link can stop announcements and nothing else. */
export async function announcementLetter(
  tx: Transaction,
  { settings: { publicUrl }, clock }: Services,
  { playerId, announcementId: id }: { playerId: number; announcementId: number },
): Promise<Letter | null> {
  const player = await tx.player.findUnique({ where: { id: playerId }, include: { mailbox: true } });
  if (!player?.mailbox?.isVerified || player.isSuspended || !player.mailbox.kinds.includes("ANNOUNCEMENT")) return null;
  const announcement = await tx.announcement.findUnique({ where: { id }, include: { author: true, session: true } });
  if (!announcement || !(await announcementVisibility.holdsIn(tx, id, player))) return null;

  const { title, text, author, session } = announcement;
  const readers = session
    ? `“${displayName(session, await gameNameIn(tx, session))}” (${formatInstant(session.startsAt, player.timeZone, clock())})`
    : isForWholeClub(announcement)
      ? "the whole club"
      : "a series that you are in";
  const { descriptionHtml } = await import("./text-html.ts");
  return {
    to: player.email,
    subject: title,
    paragraphs: [{ text, html: descriptionHtml(text) }, `From ${author?.name ?? "a former member"}, to ${readers}.`],
    link: { label: "Read it on the site", url: `${publicUrl}/announcements/${id}` },
    unsubscribe: {
      label: "Stop announcements by e-mail",
      url: `${publicUrl}/unsubscribe/${player.mailbox.unsubscribeKey}?only=announcements`,
    },
  };
}
