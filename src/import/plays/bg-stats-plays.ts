import { z } from "zod";
import { clip } from "../../common/clip.ts";
import { badInput, messageOf, Refusal } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import type { ImportedGame } from "../imported-games.ts";
import { MAX_IMPORTED_PLAYS, requireAtMost } from "../limits.ts";
import { jsonLists } from "../reading/json-lists.ts";
import { jsonTable } from "../reading/json-table.ts";
import { layoutOf } from "../reading/layout.ts";
import { GameReader } from "../reading/read-game.ts";
import { unreadable } from "../reading/table.ts";
import { requireFewValues } from "./expansion.ts";
import { isOwnersName, type Owner, type PlayFile, type RawPlay } from "./imported-plays.ts";

const anything = z.unknown().optional();
const flag = anything.transform((value) => value === true || value === 1);

const backupShape = z.object({
  games: z.array(z.unknown()),
  plays: z.array(z.unknown()),
  players: z.array(z.object({ id: anything, name: anything })).catch([]),
  userInfo: z.object({ meRefId: anything }).catch({}),
});

const playShape = z.object({
  uuid: z.string().min(1),
  playDate: z.string(),
  gameRefId: anything,
  durationMin: anything,
  comments: anything,
  ignored: flag,
  usesTeams: flag,
  playerScores: z
    .array(
      z.object({
        playerRefId: anything,
        anonymousName: anything,
        score: anything,
        rank: anything,
        team: anything,
        winner: flag,
      }),
    )
    .nullish(),
});

function parseBackup(text: string): z.output<typeof backupShape> {
  requireFewValues(text);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw unreadable(`The JSON is damaged or cut short: ${messageOf(error)}.`);
  }
  const { data } = backupShape.safeParse(json);
  if (!data) throw unreadable("This JSON has no lists of games and plays, so it is no BG Stats backup.");
  return data;
}

function gameOrRefusal(reader: GameReader, cells: string[]): ImportedGame | Refusal {
  try {
    return reader.read(cells).game;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The games are read as a shelf's are, so that both imports find the same ones. */
async function readGames(bytes: Buffer): Promise<Map<string, ImportedGame | Refusal>> {
  const table = jsonTable(bytes, 0, new Map());
  const layout = await layoutOf(table, new Map());
  const reader = new GameReader(layout, false);
  // A wrong year or number of players is no reason to lose a game's plays.
  const columns = new Map([...layout.columns].filter(([field]) => field === "name" || field === "id"));
  const nameReader = new GameReader({ ...layout, columns }, false);
  const games = new Map<string, ImportedGame | Refusal>();
  for await (const row of table.rows()) {
    if (!("cells" in row)) continue;
    const cell = (header: string): string => row.cells[table.header.cells.indexOf(header)] ?? "";
    const whole = gameOrRefusal(reader, row.cells);
    const game = whole instanceof Refusal ? gameOrRefusal(nameReader, row.cells) : whole;
    const name = JSON.stringify(clip(cell("name"), 40));
    games.set(
      cell("id"),
      game instanceof Refusal ? unreadable(`Its game ${name} cannot be read: ${game.message}`) : game,
    );
  }
  return games;
}

export async function readBgStatsPlays(text: string, owner: Owner): Promise<PlayFile> {
  const { plays, players, userInfo } = parseBackup(text);
  requireAtMost(MAX_IMPORTED_PLAYS, plays.length, "plays");
  const bytes = Buffer.from(text);
  const games = await readGames(bytes);
  const names = new Map(players.map(({ id, name }) => [id, name]));
  // An old backup does not say who made it.
  const ownerRef = userInfo.meRefId ?? players.find(({ name }) => isOwnersName(owner, name))?.id;

  function read(entry: unknown): RawPlay | null {
    const { data: play, error } = playShape.safeParse(entry);
    if (!play) throw badInput(String(error.issues[0]?.path[0] ?? "The play"), "is missing or malformed");
    if (play.ignored) return null;
    const game = games.get(String(play.gameRefId)) ?? unreadable("Its game is not in the file.");
    if (game instanceof Refusal) throw game;
    const results = (play.playerScores ?? []).map(({ playerRefId, anonymousName, score, rank, team, winner }) => ({
      isOwner: ownerRef !== undefined && playerRefId === ownerRef,
      name: anonymousName || names.get(playerRefId),
      score,
      place: rank,
      team: play.usesTeams ? team : null,
      isWinner: winner,
    }));
    const keys = [`bgstats:${digest(play.uuid.toLowerCase())}`];
    return { keys, game, date: play.playDate, minutes: play.durationMin, note: play.comments, results };
  }

  const lines = [
    ...(jsonLists(bytes, 0)
      .find(({ key }) => key === "plays")
      ?.sources() ?? []),
  ];
  return {
    format: "BG Stats backup",
    sources: plays.map((entry, index) => ({ line: lines[index]?.line ?? 1, read: () => read(entry) })),
    warnings: [],
  };
}
