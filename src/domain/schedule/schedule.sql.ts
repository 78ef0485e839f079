import type { Session } from "../../db/generated/client.ts";
import { allOf } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { isPublic } from "../sessions/session-access.sql.ts";
import { isComing, isOn, selectSessions, SESSION_ORDERS } from "../sessions/sessions.sql.ts";

export const scheduleList: List<Session, { includeCancelled: boolean }> = {
  rows: ({ includeCancelled }, now) => selectSessions.where(allOf(isPublic, isComing(now), !includeCancelled && isOn)),
  order: () => SESSION_ORDERS.EARLIEST,
};
