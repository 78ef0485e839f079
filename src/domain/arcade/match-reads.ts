import type { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Match, MatchStatus } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Arena } from "../../engines/ballwar/arena.ts";
import { ballWar } from "../../engines/ballwar/ballwar.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { pageOfMatches, playersByMatchId, visibleMatchByIdAndViewer } from "./arcade.loaders.ts";
import { matchFilter } from "./match-fields.ts";
import { selectVisibleMatches } from "./matches.sql.ts";

export type { Match, MatchStatus };

export function listMatches(
  scope: Scope,
  args: PageArgs & { filter?: z.input<typeof matchFilter> | null },
  sessionId?: number,
): Promise<Page<Match>> {
  const filter = parseInput(matchFilter, args.filter ?? {});
  const criteria = { filter, isInSession: sessionId !== undefined };
  return pageOfMatches(scope, criteria, args, sessionId);
}

export function visibleMatch(scope: Scope, id: number): Promise<Match | null> {
  return visibleMatchByIdAndViewer(scope, { id, viewer: actorOf(scope).id });
}

export function findMatch(scope: Scope, id: string): Promise<Match | null> {
  return visibleMatch(scope, parseId("Match", id));
}

/** Every change to a match takes this lock. A hidden match gets the same refusal as an unknown one. */
export async function lockMatch(tx: Transaction, actor: Player, id: string): Promise<Match> {
  const [match] = await queryIn(
    tx,
    selectVisibleMatches([{ id: parseId("Match", id), viewer: actor.id }], { locks: true }),
  );
  if (!match) throw notFound("match");
  return match;
}

export async function playerIdsOf(tx: Transaction, match: Match): Promise<number[]> {
  return (await tx.matchPlayer.findMany({ where: { matchId: match.id } })).map(({ playerId }) => playerId);
}

export async function winnersOfMatch(scope: Scope, matchId: number): Promise<Player[]> {
  return (await playersByMatchId(scope, matchId)).filter(({ isWinner }) => isWinner);
}

/**
 * A deleted account leaves no row in a match. Only a round of BallWar outlasts one of its players, and its last state
 * still shows who won.
 */
export async function countWinners(scope: Scope, { id, status, engine, rulesVersion, state }: Match): Promise<number> {
  if (status !== "FINISHED") return 0;
  const isReadable = engine === "BALLWAR" && rulesVersion === ballWar.rulesVersion;
  return ((isReadable ? ballWar.winners(state as unknown as Arena) : null) ?? (await winnersOfMatch(scope, id))).length;
}
