import { inZone } from "../../common/calendar.ts";
import { csvOf } from "../../common/csv.ts";
import { pace } from "../../common/pace.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { detailsSeenBy, resultsSeenBy } from "./play-details.ts";
import { NO_NAME } from "./play-fields.ts";

const COLUMNS = [
  "play",
  "played at",
  "game",
  "minutes",
  "confirmed",
  "player",
  "username",
  "score",
  "place",
  "team",
  "won",
  "note",
  "location",
  "expansions",
  "game year",
  "bgg id",
];
const PLAYS_PER_READ = 500;

const yesOrNo = (flag: boolean): string => (flag ? "yes" : "no");

/** Gives a row for each result of the plays that the caller is named in or has logged, with times in their zone. */
export async function ownPlaysCsv(scope: Scope): Promise<string> {
  const actor = actorOf(scope);
  const { id: playerId, timeZone } = actor;
  const { client } = scope.db;
  const [named, logged] = [
    await client.playResult.findMany({ where: { playerId }, select: { playId: true } }),
    await client.play.findMany({ where: { loggedById: playerId }, select: { id: true } }),
  ];
  const ids = [...new Set([...named.map(({ playId }) => playId), ...logged.map(({ id }) => id)])];
  const lines: { time: number; text: string }[] = [];
  const yieldIfDue = pace();
  for (let start = 0; start < ids.length; start += PLAYS_PER_READ) {
    const plays = await client.play.findMany({
      where: { id: { in: ids.slice(start, start + PLAYS_PER_READ) } },
      include: {
        game: { select: { name: true, year: true, bggId: true } },
        expansions: { select: { game: { select: { name: true } } }, orderBy: { gameId: "asc" } },
        results: { include: { player: { select: { name: true, username: true } } }, orderBy: { position: "asc" } },
      },
    });
    for (const play of plays) {
      await yieldIfDue();
      const { id, playedAt, game, minutes, isConfirmed, expansions } = play;
      const { note, location } = detailsSeenBy(actor, play);
      // A name may hold any mark but a line break.
      const expansionNames = expansions.map((expansion) => expansion.game.name).join("\n") || null;
      const time = inZone(playedAt, timeZone).toPlainDateTime().toString({ smallestUnit: "minute" }).replace("T", " ");
      const rows = resultsSeenBy(actor, play, play.results).map(
        ({ player, name, score, place, team, isWinner }, index) => [
          ...[id, time, game.name, minutes, yesOrNo(isConfirmed)],
          ...[player?.name ?? name ?? NO_NAME, player?.username ?? null, score, place, team, yesOrNo(isWinner)],
          ...[note, location, expansionNames].map((text) => (index === 0 ? text : null)),
          ...[game.year, game.bggId],
        ],
      );
      lines.push({ time: playedAt.getTime(), text: csvOf(rows) });
    }
  }
  return (
    csvOf([COLUMNS]) +
    lines
      .sort((one, other) => one.time - other.time)
      .map(({ text }) => text)
      .join("")
  );
}
