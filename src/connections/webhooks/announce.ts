import { getOrCreate } from "../../common/get-or-create.ts";
import type { Quest, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../../domain/core/services.ts";
import { gameNameIn } from "../../domain/games/game-reads.ts";
import { STAND_IN_GAME } from "../../domain/games/stand-in.ts";
import { hasGame, seatsLeft } from "../../domain/sessions/session-facts.ts";
import type { Announcement, SessionData, SessionEventType } from "./announcement.ts";
import { deliveryOf, receiversOf } from "./receivers.ts";

interface JobOptions {
  /** If it is set, the job is deleted with that session. */
  sessionId?: number | null;
  isSeriesAction?: boolean;
}

/** Holds the event types that each transaction on a series has already posted to a chat. */
const announcedForSeries = new WeakMap<Transaction, Set<string>>();

/** A chat is told nothing about a session that has ended, and is told about an action on a series only once. */
function isWorthPostingToChat(
  tx: Transaction,
  { type, data, timestamp }: Announcement,
  isSeriesAction: boolean,
): boolean {
  if ("endsAt" in data && data.endsAt <= timestamp) return false;
  if (!isSeriesAction) return true;
  const announced = getOrCreate(announcedForSeries, tx, () => new Set());
  const isFirst = !announced.has(type);
  announced.add(type);
  return isFirst;
}

/** A job is written with the change that it announces, so neither exists without the other. */
async function enqueue(
  tx: Transaction,
  { settings, clock }: Services,
  announcement: Announcement,
  { sessionId = null, isSeriesAction = false }: JobOptions = {},
): Promise<void> {
  for (const receiver of receiversOf(settings)) {
    if (receiver.isChat && announcement.type === "quest.created" && settings.hiddenParts.includes("QUESTS")) continue;
    if (receiver.isChat && !isWorthPostingToChat(tx, announcement, isSeriesAction)) continue;
    const payload = deliveryOf(receiver.format(announcement, isSeriesAction));
    await receiver.queue.add(tx, { payload, runAt: clock(), sessionId });
  }
}

export async function sessionDataOf(tx: Transaction, session: Session): Promise<SessionData> {
  const game = {
    id: String(session.gameId ?? STAND_IN_GAME.id),
    name: (await gameNameIn(tx, session)) ?? STAND_IN_GAME.name,
  };
  const { seriesId, title, location, timeZone, capacity } = session;
  return {
    id: String(session.id),
    seriesId,
    title,
    game,
    hasGame: hasGame(session),
    location,
    startsAt: session.startsAt.toISOString(),
    endsAt: session.endsAt.toISOString(),
    timeZone,
    capacity,
    seatsLeft: seatsLeft(session),
  };
}

/** A private session is never announced. */
export async function announceSession(
  tx: Transaction,
  services: Services,
  type: SessionEventType,
  session: Session,
  {
    isSeriesAction,
    ...extra
  }: Pick<JobOptions, "isSeriesAction"> & Pick<SessionData, "isCalledOff" | "isCancelled" | "cancelReason"> = {},
): Promise<void> {
  if (session.visibility !== "PUBLIC" || receiversOf(services.settings).length === 0) return;
  const data = { ...(await sessionDataOf(tx, session)), ...extra };
  // The job for a deletion must not be deleted with its session.
  const sessionId = type === "session.deleted" ? null : session.id;
  await enqueue(tx, services, { type, timestamp: services.clock().toISOString(), data }, { sessionId, isSeriesAction });
}

export async function announceQuest(tx: Transaction, services: Services, quest: Quest): Promise<void> {
  const region = await tx.region.findUniqueOrThrow({ where: { id: quest.regionId } });
  const { name, description, reward } = quest;
  const data = {
    id: String(quest.id),
    name,
    description,
    reward,
    region: { id: String(region.id), name: region.name },
  };
  await enqueue(tx, services, { type: "quest.created", timestamp: services.clock().toISOString(), data });
}
