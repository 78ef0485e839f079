import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { type Page, type PageArgs, readPage } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { gameById } from "../games/games.loaders.ts";
import { hasEnded, hasGame } from "../sessions/session-facts.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { SESSION_ORDERS } from "../sessions/sessions.sql.ts";
import { pageOfSchedule } from "./schedule.loaders.ts";

// Guests can call these. They return whole rows, of which the `Listing` type shows only a part.

export interface ScheduleListArgs extends PageArgs {
  includeCancelled: boolean;
}

export function listSchedule(scope: Scope, args: ScheduleListArgs): Promise<Page<Session>> {
  if (scope.settings.hasPublicSchedule) return pageOfSchedule(scope, { includeCancelled: args.includeCancelled }, args);
  return readPage(
    SESSION_ORDERS.EARLIEST,
    args,
    () => Promise.resolve([]),
    () => Promise.resolve(0),
  );
}

export async function findListing(scope: Scope, id: string): Promise<Session | null> {
  const session = scope.settings.hasPublicSchedule ? await sessionById(scope, parseId("Session", id)) : null;
  return session?.visibility === "PUBLIC" && !hasEnded(session, scope.clock()) ? session : null;
}

export async function listedGameName(scope: Scope, session: Session): Promise<string | null> {
  return hasGame(session) ? ((await gameById(scope, session.gameId))?.name ?? null) : null;
}
