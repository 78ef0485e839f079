import { z } from "zod";
import { badInput, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { between, filled, line, listOf, type Nullable, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { type CreationQuota, refuseOverQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { lockGame } from "../games/game-reads.ts";
import { MAX_RESULTS, placePointsField } from "../plays/play-fields.ts";
import { rowIdOfSeries } from "../series/series-reads.ts";
import { seriesVisibility } from "../series/series.loaders.ts";
import { canManageLeague, type League } from "./league-facts.ts";

export const LEAGUES: CreationQuota = {
  max: 50,
  what: "leagues",
  count: (tx, ownerId) => tx.league.count({ where: { ownerId } }),
};

const leagueFields = z.strictObject({
  name: filled(line(100)),
  startsAt: z.date(),
  endsAt: z.date(),
  gameIds: listOf(z.string(), 100).nullish(),
  seriesId: z.string().nullish(),
  placePoints: placePointsField,
  minPlayers: between(2, MAX_RESULTS),
  bestOf: between(1, 500).nullish(),
});

export const newLeague = leagueFields.extend({ minPlayers: leagueFields.shape.minPlayers.default(2) });
export const leagueChanges = leagueFields.partial();

function checkDates({ startsAt, endsAt }: Pick<League, "startsAt" | "endsAt">): void {
  if (endsAt <= startsAt) throw badInput("endsAt", "must lie after the start");
}

async function publicIdOf(tx: Transaction, actor: Player, seriesId: string | null = null): Promise<string | null> {
  if (seriesId === null) return null;
  const id = await rowIdOfSeries(tx, seriesId);
  if (id === null || !(await seriesVisibility.holdsIn(tx, id, actor))) throw notFound("series");
  return (await tx.series.findUniqueOrThrow({ where: { id } })).publicId;
}

async function setGames(tx: Transaction, leagueId: number, gameIds: string[] | null = null): Promise<void> {
  const data = [];
  for (const id of gameIds ?? []) data.push({ leagueId, gameId: (await lockGame(tx, id)).id });
  await tx.leagueGame.deleteMany({ where: { leagueId } });
  await tx.leagueGame.createMany({ data, skipDuplicates: true });
}

export function createLeague(scope: Scope, input: z.input<typeof newLeague>): Promise<League> {
  const { gameIds, seriesId, bestOf = null, ...columns } = parseInput(newLeague, input);
  checkDates(columns);
  return inPlayerTransaction(scope, async (tx, actor) => {
    await refuseOverQuota(tx, LEAGUES, actor.id);
    const data = { ...columns, bestOf, seriesId: await publicIdOf(tx, actor, seriesId), ownerId: actor.id };
    const league = await tx.league.create({ data });
    await setGames(tx, league.id, gameIds);
    await recordEvent(tx, scope, "league.created", { league });
    return league;
  });
}

async function lockManagedLeague(tx: Transaction, actor: Player, id: string): Promise<League> {
  const league = await lockRow(tx, "leagues", parseId("League", id), "NO KEY UPDATE");
  if (!league) throw notFound("league");
  if (!canManageLeague(actor, league)) throw forbidden("NOT_OWNER", "Only the league's owner or an admin may do that.");
  return league;
}

export function updateLeague(
  scope: Scope,
  id: string,
  input: Nullable<z.input<typeof leagueChanges>>,
): Promise<League> {
  const { gameIds, seriesId, ...fields } = parseInput(leagueChanges, input);
  const columns = withoutUndefined(fields);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const before = await lockManagedLeague(tx, actor, id);
    checkDates({ ...before, ...columns });
    const series = seriesId !== undefined && { seriesId: await publicIdOf(tx, actor, seriesId) };
    const league = await tx.league.update({ where: { id: before.id }, data: { ...columns, ...series } });
    if (gameIds !== undefined) await setGames(tx, league.id, gameIds);
    await recordEvent(tx, scope, "league.changed", { league });
    return league;
  });
}

async function remove(tx: Transaction, services: Services, league: League): Promise<number> {
  await recordEvent(tx, services, "league.deleted", { league });
  await tx.league.deleteMany({ where: { id: league.id } });
  return league.id;
}

export function deleteLeague(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) => remove(tx, scope, await lockManagedLeague(tx, actor, id)));
}

export const OWNED_LEAGUES: RemovableContent = {
  what: "leagues",
  count: LEAGUES.count,
  async remove(tx, { player, limit }, services) {
    const leagues = await tx.league.findMany({ where: { ownerId: player.id }, take: limit });
    for (const league of leagues) await remove(tx, services, league);
    return leagues.length;
  },
};
