import type { Player as PlayerRow } from "../../db/generated/client.ts";
import { columnsOf, type Sql } from "../../db/sql.ts";

const COLUMNS = [
  "id",
  "name",
  "username",
  "email",
  "showsEmail",
  "role",
  "timeZone",
  "createdAt",
  "regionId",
  "score",
  "isSuspended",
] as const;

/** Without the columns that serve only to search and sort. A page of sessions reads a hundred of these. */
export type Player = Pick<PlayerRow, (typeof COLUMNS)[number]>;

/** For a select from `players p`. */
export const PLAYER_COLUMNS: Sql = columnsOf("p", COLUMNS);
