import type { Scope } from "../../domain/core/scope.ts";
import { gameNameOf } from "../../domain/games/game-reads.ts";
import { listSessions, type SessionListArgs } from "../../domain/sessions/list-sessions.ts";
import { viewerParticipant } from "../../domain/sessions/participants.ts";
import { urlOf, type Session } from "../../domain/sessions/session-facts.ts";
import { timestampOf } from "../webhooks/discord-text.ts";
import type { Command } from "./command.ts";
import { MAX_CONTENT_LENGTH } from "./protocol.ts";
import { linkButton, listWithin, messageOf, nameOf, seatsOf, type Message } from "./session-message.ts";

const MAX_LISTED = 10;

const STANDINGS: Partial<Record<string, string>> = { SEATED: "you have a seat", WAITING: "you wait", MAYBE: "maybe" };

async function lineFor(scope: Scope, session: Session): Promise<string> {
  const [gameName, participant] = await Promise.all([gameNameOf(scope, session), viewerParticipant(scope, session)]);
  const facts = [
    `**${nameOf(session, gameName)}**`,
    timestampOf(session.startsAt),
    session.isCancelled ? "**cancelled**" : seatsOf(session),
    session.visibility === "PRIVATE" && "private",
    STANDINGS[participant?.status ?? ""],
    // Inside a link's text, Discord shows escapes and an emoji breaks the link, so no user's text goes there.
    `[Details](${urlOf(scope, "", session)})`,
  ];
  return `- ${facts.filter(Boolean).join(" · ")}`;
}

async function listComing(scope: Scope, filter: SessionListArgs["filter"], empty: string): Promise<Message> {
  const args = { first: MAX_LISTED, orderBy: "EARLIEST", filter: { ...filter, hasEnded: false } } as const;
  const { nodes, hasNextPage } = await listSessions(scope, args);
  const lines = await Promise.all(nodes.map((session) => lineFor(scope, session)));
  const link = linkButton(
    hasNextPage ? "See the later ones" : "See all sessions",
    `${scope.settings.publicUrl}/sessions`,
  );
  return messageOf(listWithin(lines, "\n", MAX_CONTENT_LENGTH - 20) || empty, [link]);
}

export const whatsOn: Command = {
  definition: { name: "whats-on", description: "List the coming public sessions" },
  run: (scope) => listComing(scope, { visibility: "PUBLIC" }, "Nothing is planned."),
};

export const mySessions: Command = {
  definition: { name: "my-sessions", description: "List your coming sessions" },
  run: (scope) => listComing(scope, { viewerTakesPart: true, includeCancelled: true }, "You have nothing planned."),
};
