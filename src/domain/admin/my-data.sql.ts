import { type Expression, sql } from "kysely";
import { Prisma } from "../../db/generated/client.ts";
import { columnsExcept, kysely, type Query } from "../../db/sql.ts";
import { UNLOADED_PLAYER_COLUMNS } from "../core/player.ts";
import { isCohostedBy } from "../sessions/sessions.sql.ts";

const SESSION_COLUMNS = columnsExcept(Prisma.SessionScalarFieldEnum, [
  "ownerId",
  "creatorId",
  "isOpenedBySeries",
  "cohostIds",
  "titleSearch",
  "seriesSlot",
  "date",
  "playerCount",
  "inviteCode",
  "revision",
]);

/** A BallWar move holds the inputs of all players. Only this player's are selected. */
function selectMatches(playerId: number): Expression<unknown> {
  return kysely
    .selectFrom("match_players")
    .innerJoin("matches", "matches.id", "matchId")
    .select(["id", "engine", "status", "isWinner", "options", "startedAt", "finishedAt"])
    .select((eb) => {
      const moves = eb
        .selectFrom("moves")
        .leftJoin(
          ({ ref }) =>
            sql`jsonb_path_query(${ref("move")}, '$[*] ? (@.playerId == $id)', jsonb_build_object('id', ${playerId}::int))`.as(
              "input",
            ),
          (join) => join.onTrue(),
        )
        .select(({ ref }) => sql`coalesce(input, ${ref("move")})`.as("move"))
        .whereRef("moves.matchId", "=", "matches.id")
        .where((inner) => inner("leaseUntil", "is", null).or(sql<boolean>`input IS NOT NULL`))
        .orderBy("moves.turn");
      return sql`array${moves}`.as("moves");
    })
    .where("playerId", "=", playerId);
}

/** Selects each list that is stored about a player. Hashes, folded text, replies and a match's secrets are left out. */
export function personalLists(playerId: number): Record<string, Expression<unknown>> {
  return {
    tokens: kysely
      .selectFrom("tokens")
      .select(["id", "name", "isReadOnly", "createdAt", "expiresAt", "identityIds"])
      .where("playerId", "=", playerId),
    identities: kysely
      .selectFrom("identities")
      .select(["id", "provider", "issuer", "subject", "label", "provenEmail"])
      .where("playerId", "=", playerId),
    mailboxes: kysely.selectFrom("mailboxes").select(["isVerified", "kinds"]).where("playerId", "=", playerId),
    mailedEvents: kysely
      .selectFrom("mailed_events")
      .select(["sessionId", "isInvitation", "expiresAt"])
      .where("playerId", "=", playerId),
    emailCodes: kysely.selectFrom("email_codes").select(["expiresAt", "purpose"]).where("playerId", "=", playerId),
    games: kysely
      .selectFrom("games")
      .select(["id", "name", "developer", "year", "minPlayers", "maxPlayers", "createdAt"])
      .where("creatorId", "=", playerId),
    genres: kysely.selectFrom("genres").select(["id", "name"]).where("creatorId", "=", playerId),
    createdSessions: kysely.selectFrom("sessions").select("id").where("creatorId", "=", playerId),
    ownedSessions: kysely.selectFrom("sessions").select(SESSION_COLUMNS).where("ownerId", "=", playerId),
    seats: kysely
      .selectFrom("participants")
      .select(["sessionId", "status", "isAbsent"])
      .where("playerId", "=", playerId),
    guests: kysely.selectFrom("guests").select(["id", "sessionId", "name"]).where("playerId", "=", playerId),
    cohostedSessions: kysely.selectFrom("sessions").select("id").where(isCohostedBy(playerId)),
    hostedSeries: kysely
      .selectFrom("series")
      .select(({ eb }) => [
        "publicId as id",
        eb("ownerId", "=", playerId).as("isOwner"),
        "unit",
        "every",
        "monthlyOn",
        "timeZone",
        "gameId",
        "pattern",
      ])
      .where((eb) => eb.or([eb("ownerId", "=", playerId), isCohostedBy(playerId)])),
    seriesMemberships: kysely
      .selectFrom("series_members")
      .innerJoin("series", "series.id", "seriesId")
      .select(["publicId as seriesId", "status"])
      .where("playerId", "=", playerId),
    comments: kysely
      .selectFrom("comments")
      .select(["id", "sessionId", "text", "createdAt", "editedAt"])
      .where("authorId", "=", playerId),
    polls: kysely
      .selectFrom("polls")
      .select(["id", "title", "sessionId", "closesAt", "createdAt"])
      .where("authorId", "=", playerId),
    votes: kysely
      .selectFrom("votes")
      .innerJoin("poll_options", "poll_options.id", "optionId")
      .select(["optionId", "pollId", "startsAt", "gameId", "answer"])
      .where("playerId", "=", playerId),
    shelf: kysely.selectFrom("shelf_items").select(["gameId", "owns", "wants"]).where("playerId", "=", playerId),
    loggedPlays: kysely
      .selectFrom("plays")
      .select(["id", "gameId", "sessionId", "playedAt", "minutes", "note", "isConfirmed"])
      .select((eb) => {
        const results = eb
          .selectFrom("play_results")
          .select(["playId", "position", "playerId", "name", "score", "place", "team", "isWinner"])
          .whereRef("playId", "=", "plays.id")
          .orderBy("position");
        return sql`array(SELECT to_json(result) FROM ${results} result)`.as("results");
      })
      .where("loggedById", "=", playerId),
    playResults: kysely
      .selectFrom("play_results")
      .select(["playId", "gameId", "playedAt", "score", "place", "team", "isWinner"])
      .where("playerId", "=", playerId),
    confirmedPlays: kysely.selectFrom("play_confirmations").select("playId").where("playerId", "=", playerId),
    disownedPlays: kysely.selectFrom("play_disownings").select(["playId", "position"]).where("playerId", "=", playerId),
    ratings: kysely
      .selectFrom("ratings")
      .select(["gameId", "mu", "sigma", "rating", "ratedPlays"])
      .where("playerId", "=", playerId),
    quests: kysely
      .selectFrom("quests")
      .select([
        "id",
        "name",
        "description",
        "status",
        "proof",
        "reward",
        "authorId",
        "takerId",
        "createdAt",
        "takenAt",
        "finishedAt",
      ])
      .where((eb) => eb.or({ authorId: playerId, takerId: playerId })),
    scoreEntries: kysely
      .selectFrom("score_entries")
      .select(["id", "points", "reason", "questId", "createdAt"])
      .where("playerId", "=", playerId),
    notifications: kysely
      .selectFrom("notifications")
      .select(["id", "kind", "text", "isRead", "createdAt"])
      .where("playerId", "=", playerId),
    scenarios: kysely
      .selectFrom("scenarios")
      .select(["id", "engine", "name", "source", "createdAt"])
      .where("authorId", "=", playerId),
    startedMatches: kysely.selectFrom("matches").select("id").where("creatorId", "=", playerId),
    matches: selectMatches(playerId),
    idempotencyRecords: kysely
      .selectFrom("idempotency_records")
      .select(["expiresAt", "part"])
      .where("playerId", "=", playerId),
  };
}

/** This is one statement, so that all the data is from one snapshot. */
export function selectPersonalData(playerId: number): Query<{ json: string }> {
  const lists = Object.entries(personalLists(playerId)).map(([name, rows]) =>
    sql`array(SELECT to_json(item) FROM (${rows} ORDER BY 1) item)`.as(name),
  );
  const data = kysely
    .selectFrom("players")
    .select(columnsExcept(Prisma.PlayerScalarFieldEnum, [...UNLOADED_PLAYER_COLUMNS, "regionId", "isSuspended"]))
    .select(({ selectFrom, exists }) => [
      selectFrom("regions").select("regions.name").whereRef("regions.id", "=", "players.regionId").as("region"),
      exists(selectFrom("calendars").select("playerId").where("playerId", "=", playerId)).as("hasCalendarAddress"),
      selectFrom("password_resets").select("expiresAt").where("playerId", "=", playerId).as("resetCodeExpiresAt"),
    ])
    .select(lists)
    .where("id", "=", playerId);
  return sql<{ json: string }>`SELECT to_json(data)::text AS json FROM ${data} data`;
}
