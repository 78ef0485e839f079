import { isNotNil, uniq, without } from "es-toolkit";
import type { Transaction } from "../../db/transaction.ts";
import type { NotificationKind } from "../core/feature.ts";
import { actorIn } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { notify } from "../notifications/notify.ts";
import { mentionOf, type SessionMention, wordMention } from "../sessions/news/session-mention.ts";
import { isOver, type Session } from "../sessions/session-facts.ts";
import { type Table, tableName } from "./table-facts.ts";

const SENTENCES = {
  seated: (table: string) => `You now sit at ${table}`,
  guestSeated: (table: string) => `Your guest now sits at ${table}`,
  unseated: (table: string) => `You no longer sit at ${table}`,
  guestUnseated: (table: string) => `Your guest no longer sits at ${table}`,
  changed: (table: string) => `There is a new game or time at ${table}`,
  madeHost: (table: string) => `You now host ${table}`,
  closed: (table: string) => `You keep your seat for the night, but there is no longer ${table}`,
};

type Step = keyof typeof SENTENCES;

export const TABLE_CHANGED: NotificationKind<{ step: Step; table: string; session: SessionMention }> = {
  name: "TABLE_CHANGED",
  description: "A host moved them or their guest between tables, or their table changed, closed or passed to them.",
  word: ({ step, table, session }, reader) =>
    `${SENTENCES[step](`the table “${table}”`)} in ${wordMention(session, reader)}.`,
};

/** No one is told of what they did themselves, nor of a night that is off. */
export async function tellOfTable(
  tx: Transaction,
  services: Services,
  playerIds: (number | null)[],
  { session, table }: { session: Session; table: Table },
  step: Step,
): Promise<void> {
  const readerIds = without(uniq(playerIds.filter(isNotNil)), actorIn(tx).id);
  if (readerIds.length === 0 || isOver(session, services.clock())) return;
  await notify(tx, services, readerIds, {
    kind: TABLE_CHANGED,
    values: {
      step,
      table: tableName(table, await gameNameIn(tx, table)),
      session: mentionOf(session, await gameNameIn(tx, session)),
    },
    subject: { type: "Session", id: session.id },
    reachesBlockers: true,
  });
}
