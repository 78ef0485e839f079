import { omit } from "es-toolkit";
import { nodeIdOf } from "../../common/id.ts";
import { setAdminNote } from "../../domain/admin/member-notes.ts";
import { postAnnouncement } from "../../domain/announcements/announcements.ts";
import { setBlocked } from "../../domain/blocks/blocks.ts";
import { updateClub } from "../../domain/club/club.ts";
import { postComment } from "../../domain/comments/comments.ts";
import { createScope } from "../../domain/core/scope.ts";
import { signUp } from "../../domain/players/sign-up.ts";
import { OPERATOR } from "../../domain/players/visitor.ts";
import { fileReport } from "../../domain/reports/reports.ts";
import { DEMO_PASSWORD, idOf, type DemoPlayers } from "./demo-players.ts";
import { evening } from "./demo-sessions.ts";

const CLUB = {
  name: "The Sample Table",
  description:
    "We are a made-up club that meets every week to play **board games** and the odd campaign. Newcomers are welcome: someone will teach you the rules.",
  rules: "- Be kind, whoever wins.\n- Give up your seat if you cannot come.\n- No drinks on the table.",
  timeZone: "Europe/London",
  hasPublicSchedule: true,
  contactEmail: "hello@example.org",
  links: [
    { label: "House rules", url: "https://example.org/rules" },
    { label: "Chat", url: "https://example.org/chat" },
  ],
};

export async function seedSettings({ wren }: DemoPlayers): Promise<void> {
  await updateClub(wren, omit(CLUB, Object.keys(wren.settings.locked) as (keyof typeof CLUB)[]));
}

/** Joining is open again afterwards, so that a visitor can try signing up. */
async function seedApplicant({ wren }: DemoPlayers): Promise<void> {
  await updateClub(wren, { joinPolicy: "APPROVAL" });
  await signUp(createScope(wren, null), OPERATOR, {
    name: "Heron",
    username: "heron",
    email: "heron@example.org",
    password: DEMO_PASSWORD,
    introduction: "I have just moved here, and Moss said that you play Wingspan.",
  });
  await updateClub(wren, { joinPolicy: "OPEN" });
}

export async function seedClubLife(players: DemoPlayers): Promise<void> {
  const { wren, moss, otter, tapir, pixel } = players;
  await postAnnouncement(wren, {
    title: "The hall has a new door code",
    text: "Ring the bell if you come late, and someone will let you in.",
    pinnedUntil: evening(wren, 7),
  });
  const night = await wren.db.client.session.findFirstOrThrow({
    where: { title: "Club night" },
    orderBy: { id: "asc" },
  });
  const sessionId = String(night.id);
  await postAnnouncement(moss, { sessionId, title: "Bring a mug", text: "The kitchen has run out." });

  const advert = await postComment(pixel, sessionId, { text: "Cheap dice for sale, ask me for the list!" });
  await fileReport(otter, nodeIdOf("Comment", advert.id), { reason: "This is an advert, and the third this month." });
  await setAdminNote(wren, idOf(moss), { note: "Has a key to the hall." });
  await setBlocked(tapir, idOf(pixel), true);
  await seedApplicant(players);
}
