import { uniqBy } from "es-toolkit";
import { sql, type Expression } from "kysely";
import { Prisma } from "../../db/generated/client.ts";
import { columnsExcept, kysely, type Query } from "../../db/sql.ts";
import type { DomainFeature } from "../core/feature.ts";
import { UNLOADED_PLAYER_COLUMNS } from "../core/player.ts";
import { asList, rowsOfPlayer } from "../core/table-rules.sql.ts";
import { personalRulesOf } from "../core/table-rules.ts";

/** This is one statement, so that all the data is from one snapshot. */
export function selectPersonalData(
  features: DomainFeature[],
  playerId: number,
): Query<{ data: Record<string, unknown> }> {
  const listed = uniqBy(
    personalRulesOf(features).filter((rule) => "myData" in rule),
    ({ myData }) => myData,
  );
  const data = kysely
    .selectFrom("players")
    .select(columnsExcept(Prisma.PlayerScalarFieldEnum, [...UNLOADED_PLAYER_COLUMNS, "regionId", "isSuspended"]))
    .select(({ selectFrom }) =>
      selectFrom("regions").select("regions.name").whereRef("regions.id", "=", "players.regionId").as("region"),
    )
    .select(
      listed.map((rule) => {
        const { table, column, omit = [] } = rule;
        return sql`${rule.select?.(playerId) ?? asList(rowsOfPlayer(table, column, playerId), [column, ...omit])}`.as(
          rule.myData,
        );
      }),
    )
    .where("id", "=", playerId);
  return sql<{ data: Record<string, unknown> }>`SELECT to_json(data) AS data FROM ${data} data`;
}

export function selectResetExpiry(playerId: number): Expression<unknown> {
  return kysely.selectFrom("password_resets").select("expiresAt").where("playerId", "=", playerId);
}
