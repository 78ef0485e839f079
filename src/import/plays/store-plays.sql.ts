import { sql } from "kysely";
import { kysely, type Query } from "../../db/sql.ts";
import type { RowOf } from "../../domain/core/locks.sql.ts";
import type { Result } from "../../domain/plays/play-fields.ts";
import { MAX_QUANTITY } from "../limits.ts";
import type { ImportedPlay } from "./imported-plays.ts";

export type StoredPlay = Pick<RowOf<"plays">, "id" | "loggedById" | "importKey" | "location" | "note"> & {
  hasExpansions: boolean;
};

export type PlayToStore = Pick<
  ImportedPlay,
  "importKey" | "playedAt" | "month" | "minutes" | "note" | "location" | "results"
> & { gameId: number };

export type Completion = Pick<ImportedPlay, "location" | "note" | "comment"> & { id: number };

const storedPlays = kysely
  .selectFrom("plays")
  .select(["id", "loggedById", "importKey", "location", "note"])
  .select(({ exists, selectFrom }) =>
    exists(selectFrom("play_expansions").select("playId").whereRef("playId", "=", "plays.id"))
      .$castTo<boolean>()
      .as("hasExpansions"),
  );

/** Looks each key up by itself, so that the index is used before new rows have been analysed. */
export function selectKnownPlays(loggedById: number, keys: string[]): Query<StoredPlay> {
  const known = storedPlays
    .where("loggedById", "=", loggedById)
    .where("importKey", "=", sql.ref<string>("wanted.key"))
    .limit(sql.lit(1));
  return sql<StoredPlay>`SELECT known.* FROM unnest(${keys}::text[]) wanted(key), LATERAL ${known} known`;
}

export type PlayOfDay = StoredPlay & {
  slot: number;
  results: Pick<Result, "playerId" | "name" | "score" | "isWinner">[];
};

/** Selects the plays of some games on some days that a member has logged or is in. `slot` counts the days from 1. */
export function selectPlaysOfDays(
  playerId: number,
  days: { gameId: number; from: Date; to: Date }[],
): Query<PlayOfDay> {
  const results = kysely.selectFrom("play_results").where("playId", "=", sql.ref<number>("plays.id"));
  // A preview must not let anyone test a guess at a name that is hidden from them.
  const name = sql`CASE WHEN plays."sharesDetails" OR plays."loggedById" = ${playerId} THEN name END`.as("name");
  const ofDay = storedPlays
    .select(
      sql`(SELECT json_agg(result) FROM ${results.select(["playerId", name, "score", "isWinner"])} result)`.as(
        "results",
      ),
    )
    .where("gameId", "=", sql.ref<number>("day.gameId"))
    .where("playedAt", ">=", sql.ref<Date>("day.from"))
    .where("playedAt", "<", sql.ref<Date>("day.to"))
    .where(({ eb, or, exists }) =>
      or([eb("loggedById", "=", playerId), exists(results.select("playId").where("playerId", "=", playerId))]),
    )
    .orderBy("playedAt")
    .orderBy("id")
    .limit(sql.lit(MAX_QUANTITY));
  return sql<PlayOfDay>`
    SELECT slot::int, stored.*
    FROM ROWS FROM (json_to_recordset(${JSON.stringify(days)}::json) AS ("gameId" int, "from" timestamptz, "to" timestamptz))
      WITH ORDINALITY day("gameId", "from", "to", slot), LATERAL ${ofDay} stored`;
}

/** Gives plays the location that they lack, and the file's note where theirs is still its bare comment. */
export function completePlays(completions: Completion[]): Query<{ id: number }> {
  return sql<{ id: number }>`
    UPDATE plays SET location = coalesce(plays.location, new.location),
      note = CASE WHEN plays.note IS NOT DISTINCT FROM new.comment THEN new.note ELSE plays.note END
    FROM json_to_recordset(${JSON.stringify(completions)}::json) new(id int, location text, note text, comment text)
    WHERE plays.id = new.id RETURNING plays.id`;
}

export function insertExpansions(rows: RowOf<"play_expansions">[]): Query<unknown> {
  return sql`
    INSERT INTO play_expansions SELECT * FROM json_populate_recordset(NULL::play_expansions, ${JSON.stringify(rows)}::json)
    ON CONFLICT DO NOTHING`;
}

/** Stores the plays that the member has not imported yet, with their results, and returns their ids. */
export function insertNewPlays(
  loggedById: number,
  plays: PlayToStore[],
): Query<{ id: number; importKey: string | null }> {
  const copied = ["gameId", "playedAt", "month", "isPrivate"] as const;
  const playColumns = [
    "loggedById",
    "importKey",
    "gameId",
    "playedAt",
    "month",
    "minutes",
    "note",
    "location",
    "sharesDetails",
  ] as const;
  const resultColumns = ["position", "playerId", "name", "score", "place", "team", "isWinner"] as const;
  const playRows = JSON.stringify(
    plays.map(({ results: _results, ...play }) => ({ ...play, loggedById, sharesDetails: false })),
  );
  const resultsByKey = JSON.stringify(
    Object.fromEntries(
      plays.map(({ importKey, results }) => [importKey, results.map((result, position) => ({ ...result, position }))]),
    ),
  );
  const newPlays = sql<RowOf<"plays">>`json_populate_recordset(NULL::plays, ${playRows}::json)`.as("play");
  const itsResults = sql<
    RowOf<"play_results">
  >`jsonb_populate_recordset(NULL::play_results, (SELECT ${resultsByKey}::jsonb) -> stored."importKey")`.as("result");
  return kysely
    .with("stored", (db) =>
      db
        .insertInto("plays")
        .columns(playColumns)
        .expression(db.selectFrom(newPlays).select(playColumns))
        .onConflict((conflict) => conflict.columns(["loggedById", "importKey"]).doNothing())
        .returning(["id", "importKey", ...copied]),
    )
    .with("results", (db) =>
      db
        .insertInto("play_results")
        .columns(["playId", ...copied, ...resultColumns])
        .expression(
          db
            .selectFrom("stored")
            .crossJoinLateral(itsResults)
            .select(["stored.id", ...copied.map((column) => `stored.${column}` as const), ...resultColumns]),
        ),
    )
    .selectFrom("stored")
    .select(["id", "importKey"]);
}
