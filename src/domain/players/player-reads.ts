import { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Role } from "../../db/generated/enums.ts";
import type { LockMode } from "../core/locks.sql.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { playerFilter } from "./player-fields.ts";
import { pageOfPlayers, playerById } from "./players.loaders.ts";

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

export function listPlayers(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof playerFilter> | null },
): Promise<Page<Player>> {
  return pageOfPlayers(scope, parseInput(playerFilter, args.filter ?? {}), args);
}

export function visibleEmail(scope: Scope, player: Player): string | null {
  return player.showsEmail || isOwnerOrAdmin(actorOf(scope), player.id) ? player.email : null;
}
