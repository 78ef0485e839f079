import type { Scope } from "../core/scope.ts";
import { factsOf } from "./game-fields.ts";
import { gameById } from "./games.loaders.ts";
import type { Game } from "./games.sql.ts";

/** An open night has no game. The API, the webhooks and the library show this in its place, as they promise a game. */
export const STAND_IN_GAME: Game = {
  id: 2_000_000_000,
  ...factsOf({ name: "Open night" }),
  nameSearch: "opennight",

  genreIds: [],
  creatorId: null,
  engine: null,
  createdAt: new Date(0),
};

/** A program may send the stand-in's id back, which then means no game. */
export function withoutStandIn(gameId: number): number | null {
  return gameId === STAND_IN_GAME.id ? null : gameId;
}

export function gameOrStandIn(scope: Scope, id: number | null): Promise<Game | null> {
  return id === null || id === STAND_IN_GAME.id ? Promise.resolve(STAND_IN_GAME) : gameById(scope, id);
}
