import { lowerFirst, uniqBy } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Audience } from "../../db/generated/enums.ts";
import type { Query } from "../../db/sql.ts";
import { openTransactionOf, writeAhead, writeAtCommit, type Transaction } from "../../db/transaction.ts";
import { compileEntriesInsert, compileSideEffectsInsert, type Cause, type Fate } from "./change-log.sql.ts";
import { changeTypesOf, loggedEventsOf, loggedTypesOf } from "./change-types.ts";
import type { Subject } from "./events.ts";
import { nodeRulesOf } from "./nodes.ts";
import type { Player } from "./player.ts";
import { perApp, type Services } from "./services.ts";

// This stores a transaction's entries with it, at no trip to the database. `domain/changes` numbers and reads them.

interface Entry extends Cause {
  type: string;
  subjectType: string;
  subjectId: number;
  /** Where this is null, the database asks the subject's row. */
  audience: Audience | null;
}

interface Unwritten {
  entries: Entry[];
  /** Members have lost or gained sight of these. */
  turned: { subject: Subject; fate: Fate; cause: Cause }[];
}

const unwritten = new WeakMap<Transaction, Unwritten>();

/** These are called after each commit on this server that has stored entries. */
export const commitWatchersOf = perApp(() => new Set<() => void>());

const entriesInsertsOf = perApp(() => new Map<string, ReturnType<typeof compileEntriesInsert>>());
const sideEffectsInsertsOf = perApp(() => new Map<string, ReturnType<typeof compileSideEffectsInsert>>());

function insertEntries(services: Services, entries: Entry[]): Query<unknown> {
  const asked = loggedTypesOf(services).filter(([type]) =>
    entries.some(({ subjectType, audience }) => subjectType === type && !audience),
  );
  const insert = getOrCreate(entriesInsertsOf(services), asked.map(([type]) => type).join(), () =>
    compileEntriesInsert(asked),
  );
  const distinct = uniqBy(
    entries,
    ({ type, subjectId, audience, actorId }) => `${type} ${subjectId} ${audience} ${actorId}`,
  );
  return insert({ entries: JSON.stringify(distinct) });
}

/** Logs what the fate of some things of one type does to others, by the rows as they are now. */
export function logSideEffects(
  tx: Transaction,
  services: Services,
  type: string,
  fate: Fate,
  values: Cause & { ids: number[] },
): void {
  const insert = getOrCreate(sideEffectsInsertsOf(services), `${type} ${fate}`, () =>
    compileSideEffectsInsert(loggedTypesOf(services), type, fate),
  );
  if (insert) writeAhead(tx, insert(values));
}

function writeRest(tx: Transaction, services: Services, { entries, turned }: Unwritten): void {
  unwritten.delete(tx);
  openTransactionOf(tx).callbacks.push(() => commitWatchersOf(services).forEach((watcher) => watcher()));
  if (entries.length > 0) (turned.length > 0 ? writeAhead : writeAtCommit)(tx, insertEntries(services, entries));
  for (const { subject, fate, cause } of uniqBy(turned, (each) => each.subject.type + each.fate)) {
    const ids = turned
      .filter((each) => each.subject.type === subject.type && each.fate === fate)
      .map((each) => each.subject.id);
    logSideEffects(tx, services, subject.type, fate, { ...cause, ids });
  }
}

function unwrittenIn(tx: Transaction, services: Services): Unwritten {
  return getOrCreate(unwritten, tx, () => {
    const rest: Unwritten = { entries: [], turned: [] };
    openTransactionOf(tx).lastSteps.push(() => writeRest(tx, services, rest));
    return rest;
  });
}

function audienceOf(services: Services, { type, id }: Subject): Audience | null {
  const rules = nodeRulesOf(services).get(type)?.log;
  if (!rules) return "ADMINS";
  return rules.canSee && id !== 0 ? null : "ALL";
}

/** To members, what turns private is gone, and what turns public is new. */
function typeForMembers(services: Services, subject: Subject, fate: Fate): string {
  const name = lowerFirst(subject.type);
  if (fate === "hidden") return `${name}.deleted`;
  return changeTypesOf(services).includes(`${name}.created`) ? `${name}.created` : `${name}.changed`;
}

export function logEvent(
  tx: Transaction,
  services: Services,
  eventType: string,
  event: { actor: Player | null; at: Date },
): void {
  const rule = loggedEventsOf(services).get(eventType);
  if (!rule) return;
  const cause = { actorId: event.actor?.id ?? null, at: event.at, heldFor: null };
  const isShared = rule.isShared?.(event);
  for (const subject of rule.subjects(event)) {
    const { entries, turned } = unwrittenIn(tx, services);
    const entry = { ...cause, type: rule.as, subjectType: subject.type, subjectId: subject.id };
    if (isShared && isShared.before !== isShared.after) {
      const fate = isShared.after ? "shown" : "hidden";
      entries.push(
        { ...entry, audience: "ADMINS" },
        { ...entry, type: typeForMembers(services, subject, fate), audience: "MEMBERS" },
      );
      turned.push({ subject, fate, cause });
    } else entries.push({ ...entry, audience: isShared?.after === false ? "ADMINS" : audienceOf(services, subject) });

    // A deletion is recorded while the row is still there to say who could see it.
    if (!rule.as.endsWith(".deleted")) continue;
    writeAhead(tx, insertEntries(services, entries.splice(0)));
    // An account goes in steps, so its side effects are logged before the first.
    if (subject.type !== "Player")
      logSideEffects(tx, services, subject.type, "deleted", { ...cause, ids: [subject.id] });
  }
}
