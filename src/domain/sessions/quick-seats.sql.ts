import { type Expression, sql, type SqlBool } from "kysely";
import { plus } from "../../common/clock.ts";
import type { Published } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { BusMessage } from "../../db/messages/outbox.ts";
import { allOf, keyArray, kysely, type Query } from "../../db/sql.ts";
import type { SessionAndPlayer } from "./participants.sql.ts";
import { LAST_REMINDER_LEAD } from "./session-facts.ts";
import { sessionChannel } from "./session-updates.feature.ts";
import { hasFreeSeat, hasNotEnded, isOn } from "./sessions.sql.ts";

/** The statement's count of the waitlist may be slightly stale, so it joins only a list that is far below the limit. */
const MAX_SHORT_LINE = 100;

export interface SeatRequest extends SessionAndPlayer {
  inviteCode: string | null;
  mayWait: boolean;
}

/** `seatChange` is how many seats the whole statement has taken or freed in this session. */
export type ChangedSeat = Session & SessionAndPlayer & Published & { status: ParticipantStatus; seatChange: number };

type LockedRow = Session &
  Pick<SeatRequest, "playerId" | "mayWait"> & { hasCode: SqlBool; hasFreeSeat: SqlBool; arrival: number };

/**
 * Takes the same locks as `inPlayerTransaction` and `lockSession`, so the conditions hold until the commit.
 * A row that someone else has locked is skipped, so that one request never makes the rest of its batch wait.
 */
function selectAndLockSessions(requests: SeatRequest[], now: Date): Expression<LockedRow> {
  const columns = [
    keyArray(
      requests.map(({ sessionId }) => sessionId),
      "int",
    ),
    keyArray(
      requests.map(({ playerId }) => playerId),
      "int",
    ),
    keyArray(
      requests.map(({ inviteCode }) => inviteCode),
      "text",
    ),
    keyArray(
      requests.map(({ mayWait }) => mayWait),
      "boolean",
    ),
  ];
  const table = sql<SeatRequest & { arrival: number }>`unnest(${sql.join(columns)}) WITH ORDINALITY`;
  return (
    kysely
      .selectFrom(table.as<"request">(sql`request("sessionId", "playerId", "inviteCode", "mayWait", arrival)`))
      .innerJoin("players", "players.id", "request.playerId")
      .innerJoin("sessions", "sessions.id", "request.sessionId")
      .selectAll("sessions")
      .select(["request.playerId", "request.mayWait", "request.arrival"])
      .select((eb) => [
        eb("sessions.inviteCode", "=", eb.ref("request.inviteCode")).as("hasCode"),
        eb.parens(hasFreeSeat).as("hasFreeSeat"),
      ])
      .where((eb) => allOf(eb.not(eb.ref("players.isSuspended")), hasNotEnded(now), isOn))
      // Someone who is seated in the last hour needs a reminder of their own.
      .where((eb) => eb("startsAt", "<=", now).or("startsAt", ">", plus(now, LAST_REMINDER_LEAD)))
      .modifyEnd(sql`FOR KEY SHARE OF players SKIP LOCKED FOR NO KEY UPDATE OF sessions SKIP LOCKED`)
  );
}

const db = kysely.withTables<{ locked: LockedRow }>();
const RETURNED = ["participants.sessionId", "participants.playerId", "participants.status"] as const;

/** Seats as many as there is room for. Where a session is full, it queues those who are willing to wait. */
const insertParticipants = db
  .insertInto("participants")
  .columns(["sessionId", "playerId", "status"])
  .expression(
    db
      .selectFrom(
        db
          .selectFrom("locked")
          .selectAll()
          .select(sql<number>`row_number() OVER (PARTITION BY id ORDER BY arrival)`.as("place"))
          .where((eb) => eb("visibility", "=", sql.lit("PUBLIC")).or(eb.ref("hasCode")))
          .as("line"),
      )
      .select([
        "id",
        "playerId",
        sql`CASE WHEN "hasFreeSeat" THEN 'SEATED' ELSE 'WAITING' END::participant_status`.as("status"),
      ])
      .where((eb) => {
        const waiting = eb
          .selectFrom("participants")
          .select(eb.fn.countAll<number>().as("count"))
          .whereRef("sessionId", "=", "line.id")
          .where("status", "=", sql.lit("WAITING"));
        return eb.or([
          eb(eb("playerCount", "+", eb.ref("place")), "<=", eb.ref("capacity")),
          allOf(
            eb.ref("mayWait"),
            eb.not(eb.ref("hasFreeSeat")),
            eb(eb("place", "+", waiting), "<=", sql.lit(MAX_SHORT_LINE)),
          ),
        ]);
      })
      .orderBy("arrival"),
  )
  .onConflict((conflict) => conflict.doNothing())
  .returning(RETURNED);

/**
 * A waitlist is empty while a seat is free, so none of these leaves can promote anyone. A regular of a series would keep
 * their row, and a member with guests would free several seats, so neither leaves this way. Nor does anyone leave a
 * session with a poll, since their votes may go too.
 */
const deleteParticipants = db
  .deleteFrom("participants")
  .using("locked")
  .whereRef("participants.sessionId", "=", "locked.id")
  .whereRef("participants.playerId", "=", "locked.playerId")
  .whereRef("locked.ownerId", "<>", "locked.playerId")
  .where("locked.seriesId", "is", null)
  .where(({ not, exists, selectFrom }) =>
    not(exists(selectFrom("polls").select("polls.id").whereRef("polls.sessionId", "=", "locked.id"))),
  )
  .where(({ not, exists, selectFrom }) =>
    not(
      exists(
        selectFrom("guests")
          .select("guests.id")
          .whereRef("guests.sessionId", "=", "locked.id")
          .whereRef("guests.playerId", "=", "locked.playerId"),
      ),
    ),
  )
  .where((eb) =>
    eb("status", "=", sql.lit("WAITING")).or(eb("status", "=", sql.lit("SEATED")).and(eb.ref("hasFreeSeat"))),
  )
  .returning(RETURNED);

const CHANGES = {
  join: { write: insertParticipants, seats: 1, lostTo: sql`'{}'::int[]`, event: sql`seat.status` },
  leave: { write: deleteParticipants, seats: -1, lostTo: sql`ARRAY[seat."playerId"]`, event: sql`'LEFT'` },
};

/** Makes the changes, and stores the message that `sessionUpdates` would have published for each. */
export function changeSeats(
  kind: keyof typeof CHANGES,
  requests: SeatRequest[],
  now: Date,
  origin: string | null,
): Query<ChangedSeat> {
  const { write, seats, lostTo, event } = CHANGES[kind];
  return kysely
    .with("locked", () => selectAndLockSessions(requests, now))
    .with("seat", () => write)
    .with("changed", (query) =>
      query
        .selectFrom("locked")
        .innerJoin("seat", (join) =>
          join.onRef("seat.sessionId", "=", "locked.id").onRef("seat.playerId", "=", "locked.playerId"),
        )
        .selectAll("locked")
        .select(["seat.sessionId", "seat.status"])
        .select(({ ref }) => [
          sql<number>`${sql.lit(seats)} * count(*) FILTER (WHERE ${ref("status")} = 'SEATED') OVER (PARTITION BY ${ref("id")})::int`.as(
            "seatChange",
          ),
          sql<BusMessage>`jsonb_build_array(${sql.lit(sessionChannel.name)}, ${ref("id")},
            jsonb_build_object('gameIds', ARRAY[${ref("gameId")}], 'lostTo', ${lostTo},
              'seat', jsonb_build_object('kind', ${event}, 'playerId', ${ref("seat.playerId")})))`.as("message"),
        ]),
    )
    .with("batch", (query) =>
      query
        .insertInto("event_batches")
        .columns(["origin", "events"])
        .expression(
          sql`SELECT ${origin}::text, jsonb_agg(message ORDER BY arrival) FROM changed HAVING count(*) > 0 AND ${origin !== null}`,
        )
        .returning("id"),
    )
    .selectFrom("changed")
    .selectAll()
    .select((eb) => eb.selectFrom("batch").select("batch.id").as("batchId"))
    .orderBy("arrival");
}
