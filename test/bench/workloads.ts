import { hash, randomInt } from "node:crypto";
import { range } from "es-toolkit";
import { type Request, runLoad } from "./load.ts";
import { sizesAt, tokenOf, WORDS } from "./seed.ts";

const GENRES =
  `action,adventure,board game,card game,co-op,fighting,horror,mmo,party,platformer,puzzle,racing,rpg,sandbox,shooter,simulation,sports,strategy,survival,trivia`.split(
    ",",
  );
/** Every run of three or more letters in a word. With the genres, they make over 5,000 searches. */
const NAME_PARTS = [
  ...new Set(
    WORDS.flatMap((word) =>
      [...word].flatMap((_, start) => range(start + 3, word.length + 1).map((end) => word.slice(start, end))),
    ),
  ),
];
const any = (items) => items[randomInt(items.length)];

const OUR_GAME = "id name developer year genres { name }";
const PEER_GAME = "rowId name developer year genres { name }";

/** Each has the same work in Guildhall's words, in PostGraphile's, and by name for the floor. */
export const WORKLOADS = {
  "one game": {
    variables: ({ games }) => ({ id: randomInt(4, games + 1) }),
    guildhall: [`query ($id: ID!) { game(id: $id) { ${OUR_GAME} } }`],
    peer: [`query ($id: Int!) { gameByRowId(rowId: $id) { ${PEER_GAME} } }`],
    floor: ["game"],
  },
  "20 sessions of a game": {
    variables: ({ games }) => ({ id: randomInt(4, games + 1) }),
    guildhall: [
      `query ($id: ID!) { sessions(filter: { gameId: $id }, first: 20) { nodes {
        id title startsAt capacity game { ${OUR_GAME} } owner { id name } players { nodes { id name } } } } }`,
    ],
    peer: [
      `query ($id: Int!) { allSessions(condition: { gameId: $id, visibility: PUBLIC }, orderBy: [STARTS_AT_ASC, ROW_ID_ASC], first: 20) { nodes {
        rowId title startsAt capacity gameByGameId { ${PEER_GAME} } playerByOwnerId { rowId name }
        participantsBySessionId(condition: { status: SEATED }, orderBy: POSITION_ASC, first: 20) { nodes { playerByPlayerId { rowId name } } } } } }`,
    ],
    floor: ["sessions"],
  },
  "search games": {
    variables: () => ({ part: any(NAME_PARTS), genre: any(GENRES) }),
    guildhall: [
      `query ($part: String!, $genre: String!) { games(filter: { name: $part, genres: [$genre] }, first: 20) { nodes { ${OUR_GAME} } } }`,
    ],
    peer: [
      `query ($part: String!, $genre: String!) { peerSearchGames(part: $part, genre: $genre, first: 20) { nodes { ${PEER_GAME} } } }`,
    ],
    floor: ["search"],
  },
  "my coming sessions": {
    variables: () => ({}),
    guildhall: [
      "{ me { sessions(filter: { hasEnded: false }, first: 20) { nodes { id title startsAt capacity game { id name } } } } }",
    ],
    peer: ["{ comingSessions(first: 20) { nodes { rowId title startsAt capacity gameByGameId { rowId name } } } }"],
    floor: ["mine"],
  },
  "join then leave": {
    // Of all coming sessions, one in four is full and one in twenty is private.
    variables({ firstComing, sessions }) {
      const id = randomInt(firstComing, sessions + 1);
      return { id, inviteCode: id % 20 === 1 ? hash("md5", String(id)) : null };
    },
    // Each connection has joiners of its own.
    viewer: ({ players, joiners }, lane) => players - lane - 32 * randomInt(Math.floor(joiners / 32)),
    guildhall: [
      "mutation ($id: ID!, $inviteCode: String) { joinWaitlist(id: $id, inviteCode: $inviteCode) { id playerCount } }",
      "mutation ($id: ID!) { leaveSession(id: $id) { id playerCount } }",
    ],
    peer: [
      "mutation ($id: Int!, $inviteCode: String) { joinWaitlist(id: $id, inviteCode: $inviteCode) { rowId playerCount } }",
      "mutation ($id: Int!) { leaveSession(id: $id) { rowId playerCount } }",
    ],
    floor: ["join", "leave"],
  },
};

/** Work for Guildhall alone. Its variables are fixed, or else drawn by a function of the data's sizes. */
export function asks(query, variables = {}) {
  return { guildhall: [query], variables: typeof variables === "function" ? variables : () => variables };
}

/** Draws a viewer and variables at random, and gives the requests that they make of any of the servers. */
export function draw(workload, scale: number, lane = 0) {
  const sizes = sizesAt(scale);
  const viewer = workload.viewer?.(sizes, lane) ?? randomInt(1, sizes.viewers + 1);
  const variables = { ...workload.variables?.(sizes), viewer };
  return (server: "guildhall" | "peer" | "floor"): Request[] =>
    workload[server].map((query) => ({
      token: tokenOf(viewer),
      body: { query, variables },
      isKeyed: query.startsWith("mutation"),
    }));
}

/** All five kinds of work at random. */
export function runMix(
  url: string,
  server: "guildhall" | "peer" | "floor",
  scale: number,
  seconds: number,
  connections = 32,
) {
  return runLoad(url, connections, seconds, (lane) => draw(any(Object.values(WORKLOADS)), scale, lane)(server));
}

/** V8 takes some ten thousand requests to optimise a server's code. */
export const WARM_UP_SECONDS = 15;

/** Gives the least multiple of 0.2.0's rate that `--check` accepts. */
export const leastShareOfEarlier = (what: string) => (what.includes("join") ? 3 : 0.9);
