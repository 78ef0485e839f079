import { sortBy, without } from "es-toolkit";
import type { z } from "zod";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Play, PlayResult, Rating } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { gamesByIds, type Game } from "../games/game-reads.ts";
import { playerById } from "../players/players.loaders.ts";
import { resultsSeenBy } from "./play-details.ts";
import { NO_NAME, playFilter, type PlayOrder } from "./play-fields.ts";
import {
  disowningsByPlayId,
  expansionsByPlayId,
  pageOfPlays,
  playById,
  playVisibility,
  resultsByPlayId,
  rightToConfirm,
} from "./plays.loaders.ts";
import type { PlayParentType } from "./plays.sql.ts";

export type { Play, PlayResult, Rating };

export type PlayListArgs = PageArgs & { filter?: z.input<typeof playFilter> | null; orderBy?: PlayOrder };

export function canEditPlay(player: Player, { loggedById }: Play): boolean {
  return isOwnerOrAdmin(player, loggedById);
}

export async function visiblePlay(scope: Scope, id: number | null): Promise<Play | null> {
  const play = await playById(scope, id);
  return play && (await playVisibility.holdsFor(scope, play.id)) ? play : null;
}

export function findPlay(scope: Scope, id: string): Promise<Play | null> {
  return visiblePlay(scope, parseId("Play", id));
}

export function listPlays(
  scope: Scope,
  args: PlayListArgs,
  parent?: { type: PlayParentType; id: number },
): Promise<Page<Play>> {
  const filter = parseInput(playFilter, args.filter ?? {});
  const criteria = { filter, parentType: parent?.type ?? "none", orderBy: args.orderBy ?? "LATEST" };
  return pageOfPlays(scope, criteria, args, parent?.id);
}

export async function viewerCanConfirm(scope: Scope, play: Play): Promise<boolean> {
  return !play.isConfirmed && rightToConfirm.holdsFor(scope, play.id);
}

export async function viewerHasDisowned(scope: Scope, play: Play): Promise<boolean> {
  return (await disowningsByPlayId(scope, play.id)).some(({ playerId }) => playerId === actorOf(scope).id);
}

export async function nameInResult(scope: Scope, { playerId, name }: PlayResult): Promise<string> {
  return (await playerById(scope, playerId))?.name ?? name ?? NO_NAME;
}

export async function resultsOfPlay(scope: Scope, play: Play): Promise<PlayResult[]> {
  return resultsSeenBy(actorOf(scope), play, await resultsByPlayId(scope, play.id));
}

export async function expansionsOfPlay(scope: Scope, { id, gameId: ownId }: Play): Promise<Game[]> {
  const ids = (await expansionsByPlayId(scope, id)).map(({ gameId }) => gameId);
  // A merge may have made a game its own expansion.
  return sortBy(await gamesByIds(scope, without(ids, ownId)), ["nameSearch"]);
}
