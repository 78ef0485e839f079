import { range } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { importedGame } from "../imported-games.ts";
import { MAX_IMPORTED_PLAYS, MAX_IMPORTED_RESULTS, requireAtMost } from "../limits.ts";
import { createXmlParser, withoutControlReferences } from "../reading/xml-parser.ts";
import { gameNameIn, isOwnersName, quantityIn, type Owner, type PlayFile, type RawPlay } from "./imported-plays.ts";
import { UnreadKeys } from "./unread-keys.ts";

const KNOWN_KEYS = /^(id|date|quantity|length|location|username|userid|name|score|win)$/;
const ID = /^[1-9]\d{0,17}$/;

type Attributes = Partial<Record<string, string>>;

interface Element {
  line: number;
  log: Attributes;
  play: Attributes;
  item: Attributes;
  players: Attributes[];
  comments: string;
  isExpansion: boolean;
}

/** People often type only their own name, and leave the account out. */
function ownerAmong(players: Attributes[], log: Attributes, owner: Owner): Attributes | undefined {
  return (
    players.find(({ userid = "" }) => ID.test(userid) && userid === log.userid) ??
    players.find(({ username }) => username && identityKey(username) === identityKey(log.username ?? "")) ??
    players.find(
      ({ username, name }) => !username && isOwnersName({ names: [...owner.names, log.username ?? ""] }, name),
    )
  );
}

function playOf({ log, play, item, players, comments, isExpansion }: Element, owner: Owner): RawPlay | null {
  const quantity = quantityIn(play.quantity ?? "");
  if (!ID.test(play.id ?? "")) throw badInput("id", "is missing or malformed");
  if (!ID.test(item.objectid ?? "")) throw badInput("objectid", "is missing or malformed");

  const game = importedGame(
    { name: gameNameIn(item.name ?? ""), isExpansion: isExpansion || null },
    `bgg:${item.objectid}`,
  );
  const own = ownerAmong(players, log, owner);
  const results = players.map((player) => ({
    isOwner: player === own,
    name: player.name || player.username,
    score: player.score,
    isWinner: player.win === "1",
  }));
  const keys = range(quantity).map((index) => `bgg:${play.id}:${index}`);
  const { date = "", length: minutes, location } = play;
  return quantity === 0 ? null : { keys, game, expansions: [], date, minutes, note: comments, location, results };
}

/** The file may hold several pages, one after another. */
export function readBggPlays(text: string, owner: Owner): PlayFile {
  const parser = createXmlParser(1, { fragment: true });
  const elements: Element[] = [];
  let [log, isInComments]: [Attributes, boolean] = [{}, false];
  let playerCount = 0;
  const unread = new UnreadKeys(KNOWN_KEYS);
  parser.on("opentag", ({ name, attributes }) => {
    const current = elements.at(-1);
    isInComments = name === "comments";
    if (name === "plays") log = attributes;
    if (name === "play")
      elements.push({
        line: parser.line,
        log,
        play: attributes,
        item: {},
        players: [],
        comments: "",
        isExpansion: false,
      });
    if (name === "item" && current) current.item = attributes;
    if (name === "subtype" && current) current.isExpansion ||= attributes.value === "boardgameexpansion";
    if (name === "play" || name === "player") unread.see(attributes);
    if (name === "player") current?.players.push(attributes);
    requireAtMost(MAX_IMPORTED_PLAYS, elements.length, "plays");
    requireAtMost(MAX_IMPORTED_RESULTS, name === "player" ? ++playerCount : 0, "results");
  });
  parser.on("closetag", () => (isInComments = false));
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (part: string) => {
      const current = elements.at(-1);
      if (isInComments && current) current.comments += part;
    });
  }
  parser.write(withoutControlReferences(text).replace(/<\?xml[^>]*\?>/g, "")).close();

  const total = Number(log.total);
  const partial = `The file has ${elements.length} of your ${total} entries. BoardGameGeek gives 100 a page, so import the other pages too.`;
  return {
    format: "BoardGameGeek plays",
    sources: elements.map((element) => ({ line: element.line, read: () => playOf(element, owner) })),
    warnings: () => [...(elements.length < total ? [partial] : []), ...unread.warnings()],
  };
}
