import { MINUTE, plus } from "../../common/clock.ts";
import { postComment } from "../../domain/comments/comments.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { optionsByPollId } from "../../domain/polls/polls.loaders.ts";
import { createPoll, vote } from "../../domain/polls/polls.ts";
import { joinSeries, setRegular } from "../../domain/series/regulars.ts";
import { setCohost } from "../../domain/series/roster-changes.ts";
import { createSeries } from "../../domain/series/series.ts";
import { cancelSession } from "../../domain/sessions/cancelling.ts";
import { addGuest } from "../../domain/sessions/guests.ts";
import { setReply } from "../../domain/sessions/replies.ts";
import { leaveSession } from "../../domain/sessions/seats.ts";
import { guestsBySessionId } from "../../domain/sessions/sessions.loaders.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import { joinTable } from "../../domain/tables/table-seats.ts";
import { openTable } from "../../domain/tables/tables.ts";
import type { Catalogue } from "./demo-games.ts";
import { type DemoPlayers, idOf, type Username } from "./demo-players.ts";
import { evening } from "./demo-sessions.ts";

/** Each member has one letter for each of the poll's options, for yes, maybe or no. */
const VOTES: Partial<Record<Username, string>> = {
  moss: "YYN",
  otter: "NYM",
  sova: "MYY",
  tapir: "YNN",
  lantern: "NYY",
};
const ANSWERS = { Y: "YES", M: "MAYBE", N: "NO" } as const;

async function seedTables(
  { wren, moss, lantern, meeple, kitsune }: DemoPlayers,
  games: Catalogue,
  id: string,
): Promise<void> {
  const open = async (host: Scope, table: Parameters<typeof openTable>[2]): Promise<{ id: string }> => ({
    id: String((await openTable(host, id, table)).id),
  });
  const wingspan = await open(meeple, { gameId: games.Wingspan, capacity: 5, note: "I will teach it." });
  const catan = await open(moss, { gameId: games.Catan, capacity: 4, durationMinutes: 150 });
  await open(wren, { gameId: games.Pandemic, capacity: 4, hostTakesSeat: false });
  const late = await open(moss, {
    gameId: games.Codenames,
    capacity: 8,
    startsAt: plus(evening(wren, 1), 150 * MINUTE),
  });
  for (const table of [catan, late]) await joinTable(wren, table);
  await joinTable(kitsune, wingspan);
  await joinTable(lantern, wingspan);
  const [guest] = await guestsBySessionId(lantern, Number(id));
  await joinTable(lantern, { ...wingspan, guestId: String(guest?.id) });
}

async function seedOpenNights(players: DemoPlayers, games: Catalogue): Promise<void> {
  const { wren, moss, otter, lantern, meeple, sova, tapir } = players;
  const night = {
    title: "Club night",
    description: "Bring a game, or play one of ours. Newcomers and guests are welcome.",
    location: "The whole hall",
    capacity: 12,
    guestsPerPlayer: 2,
    durationMinutes: 240,
    startsAt: evening(wren, 1),
  };
  const dates = await createSeries(wren, night, { unit: "WEEK", every: 1, count: 8 });
  const [next = "", skipped = "", cancelled = ""] = dates.map(({ id }) => String(id));
  await setCohost(wren, { sessionId: next, playerId: idOf(moss), andLater: true }, true);
  for (const regular of [moss, lantern, meeple, sova]) await joinSeries(regular, dates[0]?.seriesId ?? "");
  await addGuest(lantern, next, { name: "Firefly" });
  await setReply(tapir, { sessionId: next, reply: "MAYBE" });
  await setReply(otter, { sessionId: next, reply: "CANNOT_COME" });
  await postComment(meeple, next, { text: "I can bring Wingspan, if anyone would like to learn it." });
  await postComment(moss, next, { text: "Yes please! I have the key, and will open up a little early." });
  await seedTables(players, games, next);
  await leaveSession(sova, { id: skipped });
  await cancelSession(moss, cancelled, { reason: "The hall is being painted." });
}

async function seedCampaign({ wren, dicegoblin, moss, pixel }: DemoPlayers, games: Catalogue): Promise<void> {
  const [first, second, third] = await createSeries(
    wren,
    {
      gameId: games["Dungeons & Dragons"],
      title: "The long campaign",
      location: "The long table",
      description: "Five travellers, one road, and a map that is wrong. We play if at least **three** can come.",
      minPlayers: 3,
      capacity: 5,
      durationMinutes: 240,
      startsAt: evening(wren, 10),
      visibility: "PRIVATE",
    },
    { unit: "MONTH", every: 1, monthlyOn: "NTH_WEEKDAY", count: 6 },
  );
  for (const player of [dicegoblin, moss, pixel]) await setRegular(wren, first?.seriesId ?? "", idOf(player), true);
  await setReply(moss, { sessionId: String(second?.id), reply: "MAYBE", giveUpSeat: true });
  await setReply(pixel, { sessionId: String(third?.id), reply: "CANNOT_COME", giveUpSeat: true });
}

async function seedPoll(players: DemoPlayers, games: Catalogue): Promise<void> {
  const { wren } = players;
  const options = [
    { startsAt: evening(wren, 11), gameId: games.Catan },
    { startsAt: evening(wren, 13), gameId: games.Catan },
    { startsAt: evening(wren, 16), gameId: games.Codenames },
  ];
  const poll = await createPoll(wren, {
    title: "When shall we hold the tournament?",
    options,
    closesAt: evening(wren, 7),
  });
  for (const [index, { id }] of (await optionsByPollId(wren, poll.id)).entries()) {
    for (const [username, letters] of Object.entries(VOTES))
      await vote(players[username as Username], String(id), ANSWERS[letters[index] as keyof typeof ANSWERS]);
  }
}

export async function seedClubNight(players: DemoPlayers, games: Catalogue): Promise<void> {
  await seedOpenNights(players, games);
  await seedCampaign(players, games);
  await seedPoll(players, games);
}

/** One member looks for players at once, and a popular day has yet to open its sign-up. */
export async function seedTurnout({ otter, sova }: DemoPlayers, games: Catalogue): Promise<void> {
  await createSession(otter, { gameId: games["Mario Kart 8 Deluxe"], capacity: 4, durationMinutes: 120 });
  await createSession(sova, {
    title: "All-day marathon",
    capacity: 20,
    minPlayers: 6,
    durationMinutes: 300,
    startsAt: evening(sova, 12),
    signUpOpensMinutesBefore: 7 * 24 * 60,
    signUpClosesMinutesBefore: 24 * 60,
  });
}
