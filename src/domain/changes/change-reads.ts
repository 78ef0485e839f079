import { isNil, uniq } from "es-toolkit";
import { badInput, badInputs, type Refusal } from "../../common/errors.ts";
import { nodeIdOf } from "../../common/id.ts";
import { isOutage } from "../../db/failures.ts";
import type { Change as ChangeRow } from "../../db/generated/client.ts";
import type { Audience } from "../../db/generated/enums.ts";
import { STRANGER_ID } from "../core/change-log.sql.ts";
import { changeTypesNamed, loggedTypesOf } from "../core/change-types.ts";
import { createLoader } from "../core/loaders.ts";
import { findNode, type Node } from "../core/nodes.ts";
import { cursorOf, type Order } from "../core/order.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { readPage, type Page, type PageArgs, type Range } from "../core/pages.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { perApp } from "../core/services.ts";
import { createViewerRule } from "../core/viewer-rule.ts";
import {
  adminLogList,
  countChanges,
  selectStretch,
  type LogState,
  type Selection,
  type Stretch,
} from "./changes.sql.ts";
import { KEPT_DAYS, publishPending } from "./publish.ts";

export type Change = ChangeRow & Pick<LogState, "historyId">;

export interface ChangeListArgs extends PageArgs {
  types?: string[] | null;
}

const MAX_TYPES = 100;

type Position = Pick<Change, "id" | "at" | "historyId">;

/** The time tells an entry from the one that took its id after the database was put back by other means than a restore. */
const ORDER: Order<Position> = {
  name: "changes",
  direction: "ASC",
  keys: [
    ["id", "bigint"],
    ["at", "timestamptz"],
    ["historyId", "text"],
  ],
};

export function cursorOfChange(change: Position): string {
  return cursorOf(ORDER, change);
}

export function audiencesOf(scope: Scope): Audience[] {
  return ["ALL", isAdmin(actorOf(scope)) ? "ADMINS" : "MEMBERS"];
}

/** A misspelt type is refused, since its reader would otherwise wait for ever. */
function readTypes(scope: Scope, names: string[] | null | undefined): string[] | null {
  if (isNil(names)) return null;
  if (names.length > MAX_TYPES) throw badInput("types", `must have at most ${MAX_TYPES} items`);
  const types = names.map((name) => changeTypesNamed(scope, name));
  const index = types.findIndex((some) => some.length === 0);
  if (index < 0) return uniq(types.flat());
  throw badInputs([
    { steps: ["types", index], message: "must name types of entry, such as session.changed or seat.*" },
  ]);
}

/** Readers at the same place share one statement, as subscribers mostly are. */
const loadStretch = createLoader(
  ({ db }, stretches: Stretch[]) => Promise.all(stretches.map((stretch) => db.query(selectStretch(stretch)))),
  { identify: (stretch) => JSON.stringify(stretch), groupOf: (stretch) => JSON.stringify(stretch) },
);

function startAfresh(field: string, cause: string): Refusal {
  const advice = "Start afresh: take the cursor of `changes(last: 1)`, and then read everything again";
  return badInput(field, `${cause}. ${advice}`, "START_AFRESH");
}

function checkCursors({ after, before }: Range, { historyId, lastExpiredId, afterAt, hasMissed }: LogState): void {
  const isOfOtherHistory = "is from a history that this server no longer has, as after a restore";
  if (before && before[2] !== historyId) throw startAfresh("before", isOfOtherHistory);
  if (!after) return;
  const [id = "", at, history] = after;
  const isKnown = afterAt ? afterAt.toISOString() === at : BigInt(id) <= lastExpiredId;
  if (history !== historyId || !isKnown) throw startAfresh("after", isOfOtherHistory);
  if (hasMissed) throw startAfresh("after", `is followed by entries that have expired after ${KEPT_DAYS} days`);
}

/** An empty page has a cursor too, so that a reader of a new or quiet log has one to keep. */
export async function readChanges(scope: Scope, args: ChangeListArgs): Promise<Page<Change> & { emptyCursor: string }> {
  const selection: Selection = { audiences: audiencesOf(scope), types: readTypes(scope, args.types) };
  let start = "";
  async function read(range: Range): Promise<Change[]> {
    const { after, before, ...size } = range;
    const rows = await loadStretch(scope, {
      ...selection,
      ...size,
      afterId: after?.[0] ?? null,
      beforeId: before?.[0] ?? null,
    });
    const state = rows[0] as LogState;
    checkCursors(range, state);
    start = cursorOfChange({ id: state.lastExpiredId, at: new Date(0), historyId: state.historyId });
    return rows.filter((row) => row.id !== null);
  }
  const count = async (): Promise<number> => (await scope.db.query(countChanges(selection)))[0]?.count ?? 0;
  const page = await readPage<Change>(ORDER, args, read, count);
  return { ...page, emptyCursor: args.after ?? start };
}

/** Publishing first lets a program read its own writes. A read-only database still gives what it has. */
async function catchUp(scope: Scope): Promise<void> {
  await publishPending(scope).catch((error: unknown) => {
    if (!isOutage(error)) throw error;
  });
}

export async function listChanges(scope: Scope, args: ChangeListArgs): ReturnType<typeof readChanges> {
  await catchUp(scope);
  return readChanges(scope, args);
}

const pageOfAdminLog = createPageLoader(adminLogList);

export async function listAdminLog(scope: Scope, args: PageArgs): Promise<Page<Change>> {
  await catchUp(scope);
  return pageOfAdminLog(scope, null, args);
}

export function nodeIdOfSubject({ subjectType, subjectId }: ChangeRow): string {
  return nodeIdOf(subjectType, subjectId);
}

const sharingRulesOf = perApp(
  (services) =>
    new Map(
      loggedTypesOf(services).map(([type, { table, canSee }]) => [type, canSee && createViewerRule(table, canSee)]),
    ),
);

/** A member's log shows no private thing, even one of their own, since it would never tell them of its later changes. */
export async function subjectOf(scope: Scope, change: Change): Promise<Node | null> {
  const rule = isAdmin(actorOf(scope)) ? undefined : sharingRulesOf(scope).get(change.subjectType);
  if (rule && !(await rule.holdsFor(scope, change.subjectId, STRANGER_ID))) return null;
  return findNode(scope, nodeIdOfSubject(change));
}
