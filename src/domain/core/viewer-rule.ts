import type { Condition } from "../../db/sql.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { alignRows } from "./batching.ts";
import { createLoader } from "./loaders.ts";
import type { TableWithId } from "./locks.sql.ts";
import type { Viewer } from "./pages.sql.ts";
import type { Player } from "./player.ts";
import { actorOf, type Scope } from "./scope.ts";
import { selectWhereRuleHolds, type RowAndViewer } from "./viewer-rule.sql.ts";

export interface ViewerRule {
  /** Asks it of a row and the caller, or another viewer. */
  holdsFor(scope: Scope, id: number, viewer?: number): Promise<boolean>;
  /** Asks it in a transaction. Lock the row first. */
  holdsIn(tx: Transaction, id: number, player: Player): Promise<boolean>;
}

const identify = ({ id, viewer }: RowAndViewer): string => `${id} ${viewer}`;

/** Lets a lookup and a lock ask the SQL predicate that a list uses, such as who may see a thing. */
export function createViewerRule(table: TableWithId, predicate: (viewer: Viewer) => Condition): ViewerRule {
  const select = selectWhereRuleHolds(table, predicate);
  const load = createLoader<RowAndViewer, boolean>(
    async ({ db }, pairs) => {
      const rows = await db.query(
        select({ ids: pairs.map(({ id }) => id), viewers: pairs.map(({ viewer }) => viewer) }),
      );
      return alignRows(pairs.map(identify), rows, identify).map(Boolean);
    },
    { identify },
  );
  return {
    holdsFor: (scope, id, viewer = actorOf(scope).id) => load(scope, { id, viewer }),
    holdsIn: async (tx, id, player) => (await queryIn(tx, select({ ids: [id], viewers: [player.id] }))).length > 0,
  };
}
