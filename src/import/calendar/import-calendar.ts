import { queryIn } from "../../db/transaction.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { inAdminTransaction } from "../../domain/core/transactions.ts";
import { defaultZoneOf } from "../../domain/sessions/session-writes.ts";
import { MEMBER_LIMITS } from "../limits.ts";
import { inTurn } from "../member-import.ts";
import { unpack } from "../packed.ts";
import { readInWorker } from "../read-in-worker.ts";
import { requireClearEncoding } from "../reading/table.ts";
import { lockCalendarImports } from "./calendar.sql.ts";
import { datesOf, seriesCount } from "./imported-events.ts";
import { groupsToCreate, matchDates } from "./match-dates.ts";
import type { CalendarFileReport } from "./read-calendar.ts";
import { Remarks } from "./remarks.ts";
import { storeDates } from "./store-dates.ts";

const DEFAULT_CAPACITY = 20;

/** Accounts for every date, as `rows = created + known + skipped + problemCount`. */
export interface CalendarReport extends CalendarFileReport {
  created: number;
  known: number;
  seriesCreated: number;
}

/** Adds a calendar's coming dates as the caller's open nights. An import that is cut short is finished by another. */
export function importCalendar(
  scope: Scope,
  file: Buffer,
  { dryRun, encoding, capacity = DEFAULT_CAPACITY }: { dryRun?: boolean; encoding?: string; capacity?: number },
): Promise<CalendarReport> {
  return inTurn(scope, async () => {
    const [now, clubZone] = [scope.clock(), defaultZoneOf(scope, actorOf(scope))];
    const { report, events } = await readInWorker("calendar", file, { now, clubZone, encoding }, MEMBER_LIMITS);
    if (!dryRun) requireClearEncoding(report);
    const { _max: last } = await scope.db.client.session.aggregate({ _max: { id: true } });
    const remarks = new Remarks();
    let [created, known, seriesCreated] = [0, 0, 0];
    for await (const batch of unpack(events)) {
      const matches = await inAdminTransaction(scope, async (tx) => {
        await queryIn(tx, lockCalendarImports());
        const found = await matchDates(tx, batch, { now, lastSessionId: last.id ?? 0, remarks });
        if (!dryRun) await storeDates(tx, scope, found, capacity);
        return found;
      });
      const groups = groupsToCreate(matches);
      created += datesOf({ groups }).length;
      seriesCreated += seriesCount({ groups });
      known += matches.known + matches.twinIds.size;
    }
    const skipped = report.rows - report.problemCount - created - known;
    return { ...report, created, known, skipped, seriesCreated, warnings: [...remarks.warnings(), ...report.warnings] };
  });
}
