import type { Session } from "../../db/generated/client.ts";
import { allOf } from "../../db/sql.ts";
import { matchesFilter } from "../core/filters.sql.ts";
import type { List } from "../core/page-loader.ts";
import { isPublic } from "../sessions/session-access.sql.ts";
import type { SessionFilter } from "../sessions/session-fields.ts";
import { isComing, isOn, PLAIN_CONDITIONS, selectSessions, SESSION_ORDERS } from "../sessions/sessions.sql.ts";

export const scheduleList: List<
  Session,
  { filter: Pick<SessionFilter, keyof typeof PLAIN_CONDITIONS>; includeCancelled: boolean }
> = {
  rows: ({ filter, includeCancelled }, now) =>
    selectSessions.where(
      allOf(isPublic, isComing(now), !includeCancelled && isOn, matchesFilter(filter, PLAIN_CONDITIONS)),
    ),
  order: () => SESSION_ORDERS.EARLIEST,
};
