import type { Expression } from "kysely";
import type { DomainFeature } from "./feature.ts";
import type { CreationQuota } from "./quotas.ts";
import type { Scope } from "./scope.ts";

/** Says what applies to a table. `findUndeclared` holds this against the database, so that nothing is left out. */
export type TableRules<Column extends string = string> = {
  /** Has a rule for each column that names a player. */
  personal?: { [Name in Column]?: PersonalRule<Column> };
  /** A row is deleted once the time in this column lies `after` milliseconds in the past. */
  expiry?: { column: Column; after?: number };
} & (
  | { quotas: CreationQuota[] }
  | {
      /** Says what keeps one member from filling a table that has no quota. */
      limitedBy: string;
    }
);

export type PersonalRule<Column extends string = string> = {
  /**
   * A deleted player's rows are deleted, or lose the player, in short steps. `AT_LAST` leaves them until the account's
   * own row goes, which suits a few rows, and those that a listener to `player.deleted` needs.
   */
  onDelete: "DELETE" | "SET NULL" | "AT_LAST";
} & (
  | {
      /** `myData` lists the player's rows under this name, with every column but those in `omit`. */
      myData: string;
      omit?: Column[];
      /** Selects the value, where it is not simply those rows. */
      select?(playerId: number): Expression<unknown>;
      present?(row: never, scope: Scope): object;
    }
  | {
      /** Says why `myData` leaves these rows out. */
      unlistedBecause: string;
    }
);

export function tablesOf(features: DomainFeature[]): [table: string, rules: TableRules][] {
  return features.flatMap(({ tables = {} }) => Object.entries(tables) as [string, TableRules][]);
}

export function personalRulesOf(features: DomainFeature[]): ({ table: string; column: string } & PersonalRule)[] {
  return tablesOf(features).flatMap(([table, { personal = {} }]) =>
    Object.entries(personal).map(([column, rule]) => ({ table, column, ...(rule as PersonalRule) })),
  );
}
