import { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, optionalId, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import { Role } from "../../db/generated/enums.ts";
import { allOf, given, sql } from "../../db/sql.ts";
import { type LockMode, lockRow } from "../core/act.ts";
import { rowsById } from "../core/batched.ts";
import { contains, hasAny, textFilter } from "../core/filters.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { type Player, PLAYER_COLUMNS } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";

export type { Player, Role };

const playerFilter = z.object({
  search: textFilter,
  regionId: optionalId,
  role: z.enum(Role).nullish(),
  isSuspended: z.boolean().nullish(),
});
const byUsername = z.object({ username: line(250) });

export const playerById = rowsById<Player>("players p", PLAYER_COLUMNS);

export function findPlayer(scope: Scope, id: string): Promise<Player | null> {
  return playerById(scope, parseId(id));
}

export function findPlayerByUsername(scope: Scope, username: string): Promise<Player | null> {
  const usernameKey = identityKey(parseInput(byUsername, { username }).username);
  return scope.db.client.player.findUnique({ where: { usernameKey } });
}

export async function lockPlayer(tx: Transaction, id: string, mode: LockMode = "KEY SHARE"): Promise<Player> {
  const player = await lockRow<Player>(tx, "players", parseId(id), mode);
  if (!player) throw notFound("player");
  return player;
}

const players = paged<Player & { usernameKey: string }, z.output<typeof playerFilter>>({
  rows: (filter) =>
    sql`SELECT * FROM players WHERE ${allOf(
      contains(filter.search, `"usernameSearch"`, `"nameSearch"`),
      given(filter.regionId, (id) => sql`"regionId" = ${id}`),
      given(filter.role, (role) => sql`role = ${role}::role`),
      given(filter.isSuspended, (is) => sql`"isSuspended" = ${is}`),
    )}`,
  needsOwnPlan: hasAny,
  order: () => ({ name: "players", direction: "ASC", keys: [["usernameKey", "text"]] }),
});

export function listPlayers(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof playerFilter> | null },
): Promise<Page<Player>> {
  return players(scope, parseInput(playerFilter, args.filter ?? {}), args);
}

export function visibleEmail(scope: Scope, player: Player): string | null {
  return player.showsEmail || isOwnerOrAdmin(actorOf(scope), player.id) ? player.email : null;
}
