import { uniq, uniqBy } from "es-toolkit";
import type { Session } from "../../../db/generated/client.ts";
import type { DeliveryHints } from "../../notifications/notifications.events.ts";
import { isMoved } from "../session-facts.ts";
import type { Topic } from "./news-kinds.ts";
import { kindOf, type News } from "./news.ts";

/** A change matters if it is of the time or the place. The last hour's reminder would reach an inbox too late. */
function matters({ session, before, isLast }: News): boolean {
  if (!before) return !isLast;
  return (
    isMoved(before, session) ||
    before.endsAt.getTime() !== session.endsAt.getTime() ||
    before.location !== session.location
  );
}

export function deliveryHintsOf(all: News[]): DeliveryHints {
  const major = all.filter(matters);
  function datesOf(...topics: Topic[]): Session[] {
    const sessions = major.filter(({ topic }) => topics.includes(topic)).map(({ session }) => session);
    return uniqBy(sessions, ({ id }) => id);
  }
  return {
    // To its reader, a seat that someone else gave up for them is a removal too.
    kinds: uniq(major.flatMap((news) => (news.topic === "left" ? [kindOf(news).name, "REMOVED"] : kindOf(news).name))),
    actorId: all.find(({ actorId }) => actorId !== undefined)?.actorId ?? null,
    dates: datesOf("seated", "changed", "reinstated"),
    droppedDates: datesOf("removed", "left", "cancelled", "deleted"),
  };
}
