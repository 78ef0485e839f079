import { randomInt } from "node:crypto";
import { type Request, runLoad } from "./load.ts";
import { sizesAt, tokenOf, WORDS } from "./seed.ts";

const GENRES = ["action", "adventure", "puzzle", "racing", "strategy", "party"];
const any = (items) => items[randomInt(items.length)];

const OUR_GAME = "id name developer year genres { name }";
const PEER_GAME = "rowId name developer year genresList { name }";

/** Each has the same work in Guildhall's words, in PostGraphile's, and by name for the floor. */
export const WORKLOADS = {
  "one game": {
    target: 3,
    variables: ({ games }) => ({ id: randomInt(4, games + 1) }),
    guildhall: [`query ($id: ID!) { game(id: $id) { ${OUR_GAME} } }`],
    peer: [`query ($id: Int!) { gameByRowId(rowId: $id) { ${PEER_GAME} } }`],
    floor: ["game"],
  },
  "20 sessions of a game": {
    target: 1.5,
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
    target: 1.5,
    variables: () => ({ part: any(WORDS).slice(0, 5), genre: any(GENRES) }),
    guildhall: [
      `query ($part: String!, $genre: String!) { games(filter: { name: $part, genres: [$genre] }, first: 20) { nodes { ${OUR_GAME} } } }`,
    ],
    peer: [
      `query ($part: String!, $genre: String!) { peerSearchGames(part: $part, genre: $genre, first: 20) { nodes { ${PEER_GAME} } } }`,
    ],
    floor: ["search"],
  },
  "my coming sessions": {
    target: 1.5,
    variables: () => ({}),
    guildhall: [
      "{ me { sessions(filter: { hasEnded: false }, first: 20) { nodes { id title startsAt capacity game { id name } } } } }",
    ],
    peer: [
      "query ($viewer: Int!) { peerComingSessions(viewer: $viewer, first: 20) { nodes { rowId title startsAt capacity gameByGameId { rowId name } } } }",
    ],
    floor: ["mine"],
  },
  "join then leave": {
    target: 1,
    // Even ids are public and have room.
    variables: ({ firstComing, sessions }) => ({ id: 2 * randomInt(firstComing / 2, sessions / 2) }),
    // One of those who hold no public seat, and a different one on each connection.
    viewer: ({ viewers }, lane) => viewers + 1 + lane + 32 * randomInt(Math.floor(viewers / 19 / 32)),
    guildhall: ["join", "leave"].map((verb) => `mutation ($id: ID!) { ${verb}Session(id: $id) { id playerCount } }`),
    peer: ["Join", "Leave"].map(
      (verb) =>
        `mutation ($id: Int!, $viewer: Int!) { peer${verb}Session(input: { wanted: $id, viewer: $viewer }) { result { rowId playerCount } } }`,
    ),
    floor: ["join", "leave"],
  },
};

/** Draws a viewer and variables at random, and gives the requests that they make of any of the servers. */
export function draw(workload, scale: number, lane = 0) {
  const sizes = sizesAt(scale);
  const viewer = workload.viewer?.(sizes, lane) ?? randomInt(1, sizes.viewers + 1);
  const variables = { ...workload.variables?.(sizes), viewer };
  return (server: "guildhall" | "peer" | "floor"): Request[] =>
    workload[server].map((query) => ({ token: tokenOf(viewer), body: { query, variables } }));
}

/** All five kinds of work at random, on 32 connections. */
export function runMix(url: string, server: "guildhall" | "peer" | "floor", scale: number, seconds: number) {
  return runLoad(url, 32, seconds, (lane) => draw(any(Object.values(WORKLOADS)), scale, lane)(server));
}

/** V8 takes some ten thousand requests to optimise a server's code. */
export const WARM_UP_SECONDS = 15;
