import { pick } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { insertRows } from "../../domain/core/insert-rows.sql.ts";
import { actorIn, recordEvent } from "../../domain/core/record-event.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { insertSeries } from "../../domain/series/series.ts";
import type { NewSession } from "../../domain/sessions/session-fields.ts";
import { type Details, draftOf, insertSessions } from "../../domain/sessions/session-writes.ts";
import { ONE_SESSION, SERIES_ACTION } from "../../domain/sessions/sessions.events.ts";
import type { DateGroup } from "./imported-events.ts";
import { type DateMatches, groupsToCreate } from "./match-dates.ts";

function openNight(details: Details, capacity: number): NewSession {
  return {
    ...details,
    capacity,
    guestsPerPlayer: 0,
    ownerTakesSeat: false,
    showsDetailsPublicly: false,
    tableOpeners: "PLAYERS",
  };
}

async function insertGroup(
  tx: Transaction,
  scope: Scope,
  { series, dates }: DateGroup,
  capacity: number,
): Promise<Session[]> {
  if (series) {
    const fields = openNight(series.pattern, capacity);
    return insertSeries(tx, scope, { ...SERIES_ACTION, isImported: true }, fields, series.schedule, dates);
  }
  if (!dates[0]) return [];
  const draft = draftOf(scope, actorIn(tx), openNight(dates[0].details, capacity));
  return insertSessions(tx, scope, { ...ONE_SESSION, isImported: true }, draft, dates);
}

/** Creates the sessions that are missing, and records each date as imported. */
export async function storeDates(tx: Transaction, scope: Scope, matches: DateMatches, capacity: number): Promise<void> {
  const { events, twinIds, lapsedIds } = matches;
  if (events.length === 0) return;
  const groups = groupsToCreate(matches);
  const singles = { series: null, dates: groups.flatMap(({ series, dates }) => (series ? [] : dates)) };
  const sessionIds = new Map(twinIds);
  for (const group of [...groups.filter(({ series }) => series), singles]) {
    const sessions = await insertGroup(tx, scope, group, capacity);
    for (const [index, date] of group.dates.entries()) sessionIds.set(date, (sessions[index] as Session).id);
  }
  const records = events.flatMap(({ eventKey, groups }) =>
    groups.flatMap(({ series, dates }) =>
      dates.map((date) => ({
        ...pick(date, ["dateKey", "startsAt", "digest"]),
        eventKey,
        isInSeries: series !== null,
        sessionId: sessionIds.get(date),
        importerId: actorIn(tx).id,
      })),
    ),
  );
  if (lapsedIds.length > 0) await tx.importedDate.deleteMany({ where: { id: { in: lapsedIds } } });
  await queryIn(tx, insertRows("imported_dates", records));
  await recordEvent(tx, scope, "calendar.imported", { created: records.length - twinIds.size });
}
