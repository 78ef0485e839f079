import { hash, randomInt } from "node:crypto";
import { onPostgres } from "../support/databases.ts";
import { sizesAt } from "./seed.ts";
import { asks, WORKLOADS } from "./workloads.ts";

const DATES_OF_SERIES = 12;

const seriesCount = ({ firstComing }) => Math.floor((firstComing - 1) / DATES_OF_SERIES);
const publicIdOf = (n) => hash("md5", String(n)).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

/**
 * The sessions that the usual joins leave alone become series with four regulars each. Every tenth session gets
 * ten comments and a guest, and every twentieth a poll with three options and twelve votes.
 */
export async function addClubNight(url: string, scale: number) {
  const sizes = sizesAt(scale);
  await onPostgres(
    `
    INSERT INTO series ("publicId", "ownerId", "ownerTakesSeat", visibility, unit, every, "monthlyOn", "timeZone", "anchorAt", "anchorSlot", "lastSlot", pattern)
    SELECT md5(n::text)::uuid, 1 + n % ${sizes.viewers - 4}, true, 'PUBLIC', 'WEEK', 1, 'DAY_OF_MONTH', 'UTC', now(), 0, ${DATES_OF_SERIES - 1},
      '{"capacity": 8, "guestsPerPlayer": 0, "durationMinutes": 180}'
    FROM generate_series(1, ${seriesCount(sizes)}) n;
    INSERT INTO series_members ("seriesId", "playerId", status) SELECT id, "ownerId" + seat, 'REGULAR' FROM series, generate_series(1, 4) seat;
    UPDATE sessions SET "seriesId" = md5((1 + (id - 1) / ${DATES_OF_SERIES})::text)::uuid, "seriesSlot" = (id - 1) % ${DATES_OF_SERIES}
    WHERE id <= ${seriesCount(sizes) * DATES_OF_SERIES};

    INSERT INTO comments ("sessionId", "authorId", text, "createdAt")
    SELECT id, "ownerId" + n % 4, 'Comment ' || n, now() FROM generate_series(1, 10) n, sessions WHERE id % 10 = 0;
    INSERT INTO guests ("sessionId", "playerId", name) SELECT id, "ownerId", 'Guest' FROM sessions WHERE id % 10 = 0;

    INSERT INTO polls (title, "authorId", "sessionId", "closedAt", "createdAt")
    SELECT 'Poll ' || id, "ownerId", CASE WHEN id % 40 = 0 THEN id END, CASE WHEN "endsAt" < now() THEN "startsAt" END, now()
    FROM sessions WHERE id % 20 = 0 ORDER BY id;
    INSERT INTO poll_options ("pollId", "startsAt") SELECT id, now() + n * interval '1 day' FROM polls, generate_series(1, 3) n ORDER BY id;
    INSERT INTO votes ("optionId", "playerId", answer)
    SELECT o.id, "authorId" + n, 'YES' FROM poll_options o JOIN polls p ON p.id = "pollId", generate_series(0, 3) n;`,
    url,
  );
  await onPostgres("VACUUM ANALYZE", url);
}

const POLL = "id title options { startsAt yes votes { answer player { id name } } }";

export const CLUB_WORKLOADS = {
  "a series with its dates and regulars": asks(
    "query ($id: ID!) { series(id: $id) { sessions { nodes { id startsAt } } regulars { nodes { id name } } } }",
    (sizes) => ({ id: publicIdOf(randomInt(1, seriesCount(sizes) + 1)) }),
  ),
  "a session with its comments, guests and polls": asks(
    `query ($id: ID!) { session(id: $id) {
      comments { nodes { text author { id name } } } guests { name } cohosts { id } viewerClashes { id } polls { ${POLL} } } }`,
    ({ sessions }) => ({ id: 40 * randomInt(1, sessions / 40) }),
  ),
  "20 open polls with their votes": asks(`{ polls(isClosed: false) { nodes { ${POLL} } } }`),
  "the public schedule": asks("{ schedule { nodes { id title gameName startsAt seatsLeft } } }"),
  "join then leave a date of a series": {
    ...WORKLOADS["join then leave"],
    variables(sizes) {
      const id = seriesCount(sizes) * DATES_OF_SERIES - randomInt(sizes.sessions / 200);
      return { id, inviteCode: hash("md5", String(id)) };
    },
  },
};
