import { postComment } from "../../domain/comments/comments.ts";
import { optionsByPollId } from "../../domain/polls/polls.loaders.ts";
import { createPoll, vote } from "../../domain/polls/polls.ts";
import { joinSeries, setRegular } from "../../domain/series/regulars.ts";
import { setCohost } from "../../domain/series/roster-changes.ts";
import { createSeries } from "../../domain/series/series.ts";
import { cancelSession } from "../../domain/sessions/cancelling.ts";
import { addGuest } from "../../domain/sessions/guests.ts";
import { setReply } from "../../domain/sessions/replies.ts";
import { leaveSession } from "../../domain/sessions/seats.ts";
import type { Catalogue } from "./demo-games.ts";
import { idOf, type DemoPlayers, type Username } from "./demo-players.ts";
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

async function seedOpenNights(players: DemoPlayers): Promise<void> {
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
  await leaveSession(sova, { id: skipped });
  await cancelSession(moss, cancelled, { reason: "The hall is being painted." });
}

async function seedCampaign({ wren, dicegoblin, moss, pixel }: DemoPlayers, games: Catalogue): Promise<void> {
  const [first] = await createSeries(
    wren,
    {
      gameId: games["Dungeons & Dragons"],
      title: "The long campaign",
      location: "The long table",
      capacity: 5,
      durationMinutes: 240,
      startsAt: evening(wren, 10),
      visibility: "PRIVATE",
    },
    { unit: "MONTH", every: 1, monthlyOn: "NTH_WEEKDAY", count: 6 },
  );
  for (const player of [dicegoblin, moss, pixel]) await setRegular(wren, first?.seriesId ?? "", idOf(player), true);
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
  await seedOpenNights(players);
  await seedCampaign(players, games);
  await seedPoll(players, games);
}
