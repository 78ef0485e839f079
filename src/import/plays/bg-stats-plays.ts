import { noop, sortBy } from "es-toolkit";
import { z } from "zod";
import { clip } from "../../common/clip.ts";
import { badInput, messageOf, Refusal } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import { teamLetter } from "../../domain/plays/play-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { MAX_IMPORTED_PLAYS, requireAtMost } from "../limits.ts";
import { parseChoices } from "../reading/choices.ts";
import type { Remark } from "../reading/findings.ts";
import { GAME_LIST } from "../reading/headers.ts";
import { jsonLists } from "../reading/json-lists.ts";
import { jsonTable } from "../reading/json-table.ts";
import { layoutOf } from "../reading/layout.ts";
import { GameReader } from "../reading/read-game.ts";
import { unreadable } from "../reading/table.ts";
import { isOwnersName, type Owner, type PlayFile, type RawPlay } from "./imported-plays.ts";
import { requireFewValues } from "./play-sizes.ts";
import { UnreadKeys } from "./unread-keys.ts";

const anything = z.unknown().optional();
const flag = anything.transform((value) => value === true || value === 1);

const named = z.array(z.object({ id: anything, name: anything })).catch([]);

const KNOWN_KEYS =
  /^(games|plays|players|locations|userInfo|deletedObjects|uuid|\w+Date|playDateYmd|\w+RefId|durationMin|comments|ignored|usesTeams|manualWinner|scoringSetting|bgg\w+|nemestats\w+|importPlayId|playerScores|expansionPlays|anonymousName|score|rank|team|winner)$/;

const backupShape = z.looseObject({
  games: z.array(z.unknown()),
  plays: z.array(z.unknown()),
  players: named,
  locations: named,
  userInfo: z.object({ meRefId: anything }).catch({}),
});

const playShape = z.looseObject({
  uuid: z.string().min(1),
  playDate: z.string(),
  gameRefId: anything,
  locationRefId: anything,
  expansionPlays: z.array(z.object({ gameRefId: anything })).catch([]),
  durationMin: anything,
  comments: anything,
  ignored: flag,
  usesTeams: flag,
  playerScores: z
    .array(
      z.looseObject({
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
    return reader.read(cells, noop).game;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The games are read as a shelf's are, so that both imports find the same ones. */
async function readGames(bytes: Buffer): Promise<Map<string, ImportedGame | Refusal>> {
  const choices = parseChoices(GAME_LIST);
  const table = jsonTable(bytes, 0, choices);
  const layout = await layoutOf(table, choices);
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

/** Of the entries that share an id, the one with the shortest name is the game itself, and the others are its variants. */
function plainestByIdentity(entries: Iterable<ImportedGame | Refusal>): Map<string, ImportedGame> {
  const games = [...entries].filter((entry): entry is ImportedGame => !(entry instanceof Refusal));
  return new Map(
    sortBy(games, [({ name }) => name.length])
      .toReversed()
      .map((game) => [game.identity, game]),
  );
}

/** The program numbers a play's teams from 0. */
function teamOf(team: unknown): unknown {
  return /^\d\d?$/.test(String(team)) ? teamLetter(Number(team)) : team;
}

export async function readBgStatsPlays(text: string, owner: Owner): Promise<PlayFile> {
  const backup = parseBackup(text);
  const { plays, players, locations, userInfo } = backup;
  requireAtMost(MAX_IMPORTED_PLAYS, plays.length, "plays");
  const bytes = Buffer.from(text);
  const entries = await readGames(bytes);
  const games = plainestByIdentity(entries.values());
  const names = new Map(players.map(({ id, name }) => [id, name]));
  const places = new Map(locations.map(({ id, name }) => [id, name]));
  // An old backup does not say who made it.
  const ownerRef = userInfo.meRefId ?? players.find(({ name }) => isOwnersName(owner, name))?.id;
  const unread = new UnreadKeys(KNOWN_KEYS);
  unread.see(backup);

  function expansionsOf(refs: { gameRefId?: unknown }[], remark: Remark): ImportedGame[] {
    return refs.flatMap(({ gameRefId }) => {
      const entry = entries.get(String(gameRefId));
      if (entry && !(entry instanceof Refusal)) return games.get(entry.identity) ?? entry;
      remark("An expansion is not among the file's games or cannot be read, and is left out");
      return [];
    });
  }

  function read(given: unknown, remark: Remark): RawPlay | null {
    const { data: play, error } = playShape.safeParse(given);
    if (!play) throw badInput(String(error.issues[0]?.path[0] ?? "The play"), "is missing or malformed");
    if (play.ignored) {
      remark("A play is marked as ignored, and is left out");
      return null;
    }
    const entry = entries.get(String(play.gameRefId)) ?? unreadable("Its game is not in the file.");
    if (entry instanceof Refusal) throw entry;
    const game = games.get(entry.identity) ?? entry;
    const scores = play.playerScores ?? [];
    for (const part of [play, ...scores]) unread.see(part);
    return {
      keys: [`bgstats:${digest(play.uuid.toLowerCase())}`],
      game,
      entryName: entry.name === game.name ? undefined : entry.name,
      expansions: expansionsOf(play.expansionPlays, remark),
      date: play.playDate,
      minutes: play.durationMin,
      note: play.comments,
      location: places.get(play.locationRefId),
      results: scores.map(({ playerRefId, anonymousName, score, rank, team, winner }) => ({
        isOwner: ownerRef !== undefined && playerRefId === ownerRef,
        name: anonymousName || names.get(playerRefId),
        score,
        place: rank,
        team: play.usesTeams ? teamOf(team) : null,
        isWinner: winner,
      })),
    };
  }

  const lines = [
    ...(jsonLists(bytes, 0)
      .find(({ key }) => key === "plays")
      ?.sources() ?? []),
  ];
  return {
    format: "BG Stats backup",
    sources: plays.map((play, index) => ({ line: lines[index]?.line ?? 1, read: (remark) => read(play, remark) })),
    warnings: () => unread.warnings(),
  };
}
