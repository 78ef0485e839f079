import { intersection, isNotNil } from "es-toolkit";
import { z } from "zod";
import { conflict, notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Role } from "../../db/generated/enums.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { playerFilter } from "./player-fields.ts";
import { pageOfPlayers, playerById } from "./players.loaders.ts";
import { selectAndLockActivePlayers } from "./players.sql.ts";

export type { Player, Role };

const byUsername = z.strictObject({ username: line(250) });

export function findPlayer(scope: Scope, id: string): Promise<Player | null> {
  return playerById(scope, parseId("Player", id));
}

export function findPlayerByUsername(scope: Scope, username: string): Promise<Player | null> {
  const usernameKey = identityKey(parseInput(byUsername, { username }).username);
  return scope.db.client.player.findUnique({ where: { usernameKey } });
}

export async function lockPlayer(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<Player> {
  const player = await lockRow(tx, "players", parseId("Player", id), mode);
  if (!player) throw notFound("player");
  return player;
}

/** Keeps these accounts from being deleted or suspended, and returns the ids of those that are neither, in order. */
export async function lockActivePlayers(tx: Transaction, ids: number[]): Promise<number[]> {
  const active = ids.length === 0 ? [] : await queryIn(tx, selectAndLockActivePlayers(ids));
  return intersection(
    ids,
    active.map(({ id }) => id),
  );
}

export function refuseSuspended({ isSuspended }: Player): void {
  if (isSuspended) throw conflict("PLAYER_SUSPENDED", "That player is suspended.");
}

export async function playersByIds(scope: Scope, ids: number[]): Promise<Player[]> {
  return (await Promise.all(ids.map((id) => playerById(scope, id)))).filter(isNotNil);
}

export function listPlayers(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof playerFilter> | null },
): Promise<Page<Player>> {
  return pageOfPlayers(scope, parseInput(playerFilter, args.filter ?? {}), args);
}

export function visibleEmail(scope: Scope, player: Player): string | null {
  return player.showsEmail || isOwnerOrAdmin(actorOf(scope), player.id) ? player.email : null;
}
