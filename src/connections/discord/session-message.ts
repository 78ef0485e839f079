import type {
  APIActionRowComponent,
  APIButtonComponent,
  APIButtonComponentWithURL,
  APIComponentInMessageActionRow,
} from "discord-api-types/v10";
import { compact } from "es-toolkit";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../../domain/core/services.ts";
import { gameNameIn } from "../../domain/games/game-reads.ts";
import { displayName, hasEnded, isOver, seatsLeft, TAKING_PART, urlOf } from "../../domain/sessions/session-facts.ts";
import { signUpClosesAt, signUpOpensAt } from "../../domain/sessions/sign-up-window.ts";
import { namedTablesIn } from "../../domain/tables/table-reads.ts";
import { QUIET, quote, timestampOf } from "../webhooks/discord-text.ts";
import { BUTTON, LINK, PRIMARY, ROW, SECONDARY } from "./protocol.ts";

/** A button's id is its action and its session. Posted messages hold those ids, so never change one. */
export const BUTTON_LABELS = { join: "Join", queue: "Join waitlist", leave: "Leave", maybe: "Maybe" };

export type ButtonAction = keyof typeof BUTTON_LABELS;

export type Message = typeof QUIET & {
  content: string;
  components: APIActionRowComponent<APIComponentInMessageActionRow>[];
};

/** The three quoted texts take up to 600 characters and these lists 1,100, which leaves room within Discord's 2,000. */
const ROSTERS: [ParticipantStatus, label: string, maxLength: number][] = [
  ["SEATED", "Playing", 600],
  ["WAITING", "Waiting", 300],
  ["MAYBE", "Maybe", 200],
];
const MAX_TEXT_LENGTH = 100;
const MAX_NAME_LENGTH = 32;

export function messageOf(content: string, buttons: APIButtonComponent[] = []): Message {
  return { ...QUIET, content, components: buttons.length > 0 ? [{ type: ROW, components: buttons }] : [] };
}

export function linkButton(label: string, url: string): APIButtonComponentWithURL {
  return { type: BUTTON, style: LINK, label, url };
}

export function nameOf(session: Session, gameName: string | null): string {
  return quote(displayName(session, gameName), MAX_TEXT_LENGTH);
}

export function seatsOf(session: Session): string {
  return `${seatsLeft(session)} of ${session.capacity} seats free`;
}

/** Joins as many items as fit, and counts the rest. */
export function listWithin(items: string[], separator: string, maxLength: number): string {
  let length = 0;
  const shown = items.filter((item) => (length += item.length + separator.length) <= maxLength);
  return [...shown, ...(shown.length < items.length ? [`and ${items.length - shown.length} more`] : [])].join(
    separator,
  );
}

/** Tables take this much of the room for those who play. */
const TABLES_LENGTH = 400;

async function tableLines(tx: Transaction, session: Session): Promise<string[]> {
  const tables = (await namedTablesIn(tx, session)).map(
    ({ name, playerCount, capacity }) => `${quote(name, MAX_NAME_LENGTH)} (${playerCount}/${capacity})`,
  );
  return tables.length > 0 ? [`Tables: ${listWithin(tables, ", ", TABLES_LENGTH - 25)}`] : [];
}

function signUpLines(session: Session): string[] {
  const [opensAt, closesAt] = [signUpOpensAt(session), signUpClosesAt(session)];
  const parts = compact([opensAt && `from ${timestampOf(opensAt)}`, closesAt && `until ${timestampOf(closesAt)}`]);
  return parts.length > 0 ? [`Sign-up ${parts.join(" ")}`] : [];
}

async function rosterLines(tx: Transaction, session: Session): Promise<string[]> {
  const participants = await tx.participant.findMany({
    where: { sessionId: session.id, status: { in: TAKING_PART } },
    select: { status: true, player: { select: { name: true } }, _count: { select: { guests: true } } },
    orderBy: { position: "asc" },
  });
  return ROSTERS.flatMap(([wanted, label, maxLength]) => {
    const names = participants
      .filter(({ status }) => status === wanted)
      .map(({ player, _count: { guests } }) => quote(player.name, MAX_NAME_LENGTH) + (guests ? ` +${guests}` : ""));
    const room = maxLength - (wanted === "SEATED" && session.tableCount > 0 ? TABLES_LENGTH : 0);
    return names.length > 0 ? [`${label}: ${listWithin(names, ", ", room)}`] : [];
  });
}

function buttonsFor({ id }: Session): APIButtonComponent[] {
  return Object.entries(BUTTON_LABELS).map(([action, label]) => ({
    type: BUTTON,
    style: action === "join" ? PRIMARY : SECONDARY,
    label,
    custom_id: `${action}:${id}`,
  }));
}

/** A session that is over names no players, so that an account deleted later leaves nothing in the channel. */
export async function sessionMessage(tx: Transaction, services: Services, session: Session): Promise<Message> {
  const { title, startsAt, location, seriesId, isCancelled, cancelReason } = session;
  const gameName = await gameNameIn(tx, session);
  const heading = `**${nameOf(session, gameName)}**`;
  const played = title !== null && gameName && quote(gameName, MAX_TEXT_LENGTH);
  const facts = [timestampOf(startsAt), played, location && quote(location, MAX_TEXT_LENGTH), seriesId && "Repeats"];
  const top = [heading, facts.filter(Boolean).join(" · ")];
  const link = linkButton("Details", urlOf(services, "", session));

  if (!isOver(session, services.clock())) {
    const lines = [
      ...top,
      seatsOf(session),
      ...signUpLines(session),
      ...(await tableLines(tx, session)),
      ...(await rosterLines(tx, session)),
    ];
    return messageOf(lines.join("\n"), [...buttonsFor(session), link]);
  }
  const reason = cancelReason && !hasEnded(session, services.clock()) ? ` ${quote(cancelReason)}` : "";
  return messageOf([...top, isCancelled ? `**Cancelled.**${reason}` : "Ended."].join("\n"), [link]);
}
