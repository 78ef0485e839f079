import { formatInstant } from "../../common/calendar.ts";
import { Refusal } from "../../common/errors.ts";
import { isOutage } from "../../db/failures.ts";
import { API_BUDGETS } from "../core/rate-limits.ts";
import { addressSender, type Scope } from "../core/scope.ts";
import { gameNameOf } from "../games/game-reads.ts";
import { pictureOfSession, pictureUrl } from "../pictures/picture-reads.ts";
import { displayName, seatsLeft, urlOf } from "../sessions/session-facts.ts";
import { findListing, publicDetailsOf } from "./schedule.ts";

/** These are named as in Open Graph. */
export type LinkPreview = Record<"type" | "site_name" | "url" | "title" | "description", string> & { image?: string };

/** A preview costs as many rate limit points as a small query. */
const PREVIEW_COST = 500;

async function readPreview(scope: Scope, origin: string, id: string): Promise<LinkPreview | null> {
  await scope.rateLimits.spend(API_BUDGETS.requests, `preview ${addressSender(scope.address)}`, PREVIEW_COST);
  const session = await findListing(scope, id);
  if (!session) return null;
  const gameName = await gameNameOf(scope, session);
  const picture = await pictureOfSession(scope, session);
  const details = [
    formatInstant(session.startsAt, session.timeZone, scope.clock()),
    session.title !== null && gameName,
    publicDetailsOf(session).location,
    session.isCancelled ? "Cancelled" : `${seatsLeft(session)} of ${session.capacity} seats free`,
  ];
  return {
    type: "website",
    site_name: scope.settings.name,
    url: urlOf(scope, origin, session),
    title: displayName(session, gameName),
    description: details.filter(Boolean).join(" · "),
    ...(picture && { image: pictureUrl(scope, origin, picture, "LARGE") }),
  };
}

/** Returns null unless the session is on the public schedule. The page must still load when the server is busy. */
export function linkPreview(scope: Scope, origin: string, id: string): Promise<LinkPreview | null> {
  return readPreview(scope, origin, id).catch((error: unknown) => {
    if (error instanceof Refusal || isOutage(error)) return null;
    throw error;
  });
}
