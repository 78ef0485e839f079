import { groupBy } from "es-toolkit";
import { withoutUndefined } from "../../common/input.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { EventType } from "../../domain/core/events.ts";
import type { NotificationKind } from "../../domain/core/feature.ts";
import { insertRows } from "../../domain/core/insert-rows.sql.ts";
import { createLoader } from "../../domain/core/loaders.ts";
import { refuseOverQuota, type CreationQuota } from "../../domain/core/quotas.ts";
import { actorIn, recordEvent } from "../../domain/core/record-event.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { tablesOf } from "../../domain/core/table-rules.ts";
import { inPlayerTransaction } from "../../domain/core/transactions.ts";
import { notify } from "../../domain/notifications/notify.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import { canManage } from "../../domain/sessions/session-facts.ts";
import { lockSessionOf } from "../../domain/sessions/session-locks.ts";
import { selectRowsBy, statementFromText } from "./plugin.sql.ts";
import type * as library from "./types.ts";

/** It counts against the player who is named in this column of the new row. */
export type PluginQuota = CreationQuota & { column: string };

type RowsKey = [table: string, column: string, id: number];

const rowsByColumn = createLoader<RowsKey, unknown[]>(
  async ({ db }, keys) => {
    const [[table, column], ids] = [keys[0] as RowsKey, keys.map(([, , id]) => id)];
    const byId = groupBy(await db.query(selectRowsBy(table, column, ids)), (row) => row[column] as number);
    return ids.map((id) => byId[id] ?? []);
  },
  { identify: (key) => key.join(), groupOf: ([table, column]) => `${table} ${column}` },
);

export function pluginTransactionOf(tx: Transaction, services: Services): library.Transaction {
  return {
    query: (text, values) => queryIn(tx, statementFromText(text, values)),
    async insert<Row>(table: string, row: Partial<Row>) {
      const rules = tablesOf(services.features).find(([name]) => name === table)?.[1];
      if (!rules || !table.includes(".")) throw new Error(`No plug-in declares the table ${table}.`);
      for (const quota of "quotas" in rules ? (rules.quotas as PluginQuota[]) : []) {
        const playerId = row[quota.column as keyof Row];
        if (typeof playerId === "number") await refuseOverQuota(tx, quota, playerId);
      }
      return (await queryIn(tx, insertRows(table as never, [withoutUndefined(row) as never])))[0] as Row;
    },
    async lockSession(id, thing = "session") {
      const { session, status, actor } = await lockSessionOf(tx, actorIn(tx), thing, id);
      return {
        session,
        isSeated: status === "SEATED",
        wasRemoved: status === "REMOVED",
        canManage: canManage(actor, session),
      };
    },
    recordEvent: (type, payload) => recordEvent(tx, services, type as EventType, payload),
    notify: (playerIds, { kind, ...message }) =>
      notify(tx, services, playerIds, { ...message, kind: { name: kind } as NotificationKind<object> }),
  };
}

export function pluginScopeOf(scope: Scope): library.Scope {
  return {
    query: (text, values) => scope.db.query(statementFromText(text, values)),
    rowsBy: <Row>(...key: RowsKey) => rowsByColumn(scope, key) as Promise<Row[]>,
    findPlayer: (id) => playerById(scope, id),
    findSession: (id) => visibleSession(scope, id),
    transaction: (work) => inPlayerTransaction(scope, (tx, actor) => work(pluginTransactionOf(tx, scope), actor)),
  };
}
