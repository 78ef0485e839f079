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
import { actorOf, isAdmin, isOwnerOrAdmin, requireAdmin, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { playerFilter } from "./player-fields.ts";
import { pageOfPlayers, playerById } from "./players.loaders.ts";
import { selectAndLockActivePlayers } from "./players.sql.ts";

export type { Player, Role };

const byUsername = z.strictObject({ username: line(250) });

function ifVisible(scope: Scope, player: Player | null): Player | null {
  return player?.awaitsApproval && !isOwnerOrAdmin(actorOf(scope), player.id) ? null : player;
}

/** Members do not see someone who awaits approval. Nothing of theirs can name one, so only a lookup needs to ask. */
export async function visiblePlayer(scope: Scope, id: number): Promise<Player | null> {
  return ifVisible(scope, await playerById(scope, id));
}

export function findPlayer(scope: Scope, id: string): Promise<Player | null> {
  return visiblePlayer(scope, parseId("Player", id));
}

export function accountByUsername({ db }: Services, username: string): Promise<Player | null> {
  const usernameKey = identityKey(parseInput(byUsername, { username }).username);
  return db.client.player.findUnique({ where: { usernameKey } });
}

export async function findPlayerByUsername(scope: Scope, username: string): Promise<Player | null> {
  return ifVisible(scope, await accountByUsername(scope, username));
}

/** Unlike `lockPlayer`, this also finds someone who awaits approval. */
export async function lockAccount(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<Player> {
  const player = await lockRow(tx, "players", parseId("Player", id), mode);
  if (!player) throw notFound("player");
  return player;
}

export async function lockPlayer(tx: Transaction, id: string, mode?: LockMode): Promise<Player> {
  const player = await lockAccount(tx, id, mode);
  if (player.awaitsApproval) throw notFound("player");
  return player;
}

/** Keeps these accounts from being deleted or suspended, and returns the ids of the members in good standing, in order. */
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
  const { awaitsApproval, ...filter } = parseInput(playerFilter, args.filter ?? {});
  const isForAdmin = isAdmin(actorOf(scope));
  if (filter.email) requireAdmin(actorOf(scope));
  // An admin's `ids` find what the lookup by id finds.
  const wanted = awaitsApproval ?? (isForAdmin && filter.ids ? null : false);
  const shown = wanted && !isForAdmin ? { ...filter, ids: [] } : filter;
  return pageOfPlayers(scope, { filter: shown, awaitsApproval: wanted }, args);
}

export function visibleEmail(scope: Scope, player: Player): string | null {
  return player.showsEmail || isOwnerOrAdmin(actorOf(scope), player.id) ? player.email : null;
}
