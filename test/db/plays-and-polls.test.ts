import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { useUpgradedHall } from "../support/old-tables.ts";
import { ratingsOf } from "../support/plays.ts";

// Player 1 logged each play, of the game with its number. Player 5 is suspended, and null is a deleted account.
const AS_STORED = `
  INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "emailKey", "showsEmail", role, "timeZone", "createdAt", "isSuspended")
  SELECT n, n, n, n, n, n, n, false, 'MEMBER', 'UTC', now(), n = 5 FROM generate_series(1, 5) n;
  INSERT INTO games (id, identity, name, "nameSearch", "genreIds", "createdAt") SELECT n, n, n, n, '{}', now() FROM generate_series(101, 104) n;
  INSERT INTO plays (id, "gameId", "loggedById", "playedAt", month, "isConfirmed")
  SELECT n, n, 1, '2026-01-05', '2026-01-01', true FROM generate_series(101, 104) n;
  INSERT INTO play_results ("playId", position, "playerId", place, "isWinner", "gameId", "playedAt", month, "isPrivate")
  SELECT play, row_number() OVER (), player, place, place = 1, play, '2026-01-05', '2026-01-01', false FROM (VALUES
    (101, 1, 1), (101, 2, 1), (101, 3, 3), (101, 4, 4),
    (102, 1, 1), (102, 2, 2),
    (103, 1, 1), (103, 5, 2),
    (104, 1, 1), (104, 5, 2), (104, NULL, 3)) result(play, player, place);
  INSERT INTO ratings SELECT 101, n, 25, 8, (ARRAY[1046, 1046, 1057, 908])[n], 1 FROM generate_series(1, 4) n;
  INSERT INTO polls (title, "authorId", "closesAt", "createdAt")
  VALUES ('Past', 1, now() - interval '1 hour', now()), ('Coming', 1, now() + interval '1 hour', now());`;

const hall = useUpgradedHall({ "0016": (client) => client.query(AS_STORED) });

test("an upgrade from 0.2.0 works ratings out again, finds who confirmed a play, and keeps polls' deadlines", async () => {
  hall.time.now = new Date(Date.now() + 7_200_000);
  const admin = await hall.admin();
  const confirmed = async () =>
    (await admin.ok(op.Plays)).nodes.filter(({ isConfirmed }) => isConfirmed).map(({ id }) => id);

  expect((await ratingsOf(admin, "101")).map(({ rating }) => rating)).toEqual([1311, 1311, 994, 784]);
  expect(await confirmed()).toEqual(["104", "102", "101"]);
  await admin.ok(op.SetSuspended, { id: "2" });
  await admin.ok(op.SetSuspended, { id: "5", suspended: false });
  expect(await confirmed()).toEqual(["104", "103", "101"]);
  expect(await hall.db.notification.findMany()).toMatchObject([
    { playerId: 1, kind: "POLL_CLOSED", values: { title: "Coming" } },
  ]);
});
