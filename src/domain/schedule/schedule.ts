import type { z } from "zod";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { readPage, type Page, type PageArgs } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { hasEnded } from "../sessions/session-facts.ts";
import { sessionFilter } from "../sessions/session-fields.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { SESSION_ORDERS } from "../sessions/sessions.sql.ts";
import { pageOfSchedule } from "./schedule.loaders.ts";

// Guests can call these. They return whole rows, of which the `Listing` type shows only a part.

export const listingFilter = sessionFilter.pick({ from: true, to: true, gameId: true, seriesId: true });

export interface ScheduleListArgs extends PageArgs {
  filter?: z.input<typeof listingFilter> | null;
  includeCancelled: boolean;
}

export function listSchedule(scope: Scope, args: ScheduleListArgs): Promise<Page<Session>> {
  const criteria = { filter: parseInput(listingFilter, args.filter ?? {}), includeCancelled: args.includeCancelled };
  if (scope.settings.hasPublicSchedule) return pageOfSchedule(scope, criteria, args);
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

type Details = Pick<Session, "location" | "description">;

/** Many play at home, so these two stay hidden unless a host says otherwise. */
export function publicDetailsOf({
  location,
  description,
  ...session
}: Details & Pick<Session, "visibility" | "showsDetailsPublicly">): Details {
  return session.visibility === "PUBLIC" && session.showsDetailsPublicly
    ? { location, description }
    : { location: null, description: null };
}
