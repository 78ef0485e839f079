import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Quest, Region, Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import type { Announcement, SessionData, SessionEventType } from "./announcement.ts";
import { type Delivery, receiversOf } from "./receivers.ts";

/** What each transaction that changes a whole series has already told people. */
const toldAboutSeries = new WeakMap<Transaction, Set<string>>();

/** From here on, people hear of this transaction's sessions once for each kind of change. */
export function announceAsSeries(tx: Transaction): void {
  toldAboutSeries.set(tx, new Set());
}

function isNewsToPeople(tx: Transaction, { type, data, timestamp }: Announcement): boolean {
  if ("endsAt" in data && data.endsAt <= timestamp) return false;
  const told = toldAboutSeries.get(tx);
  if (told?.has(type)) return false;
  told?.add(type);
  return true;
}

/** Drops what has not been delivered yet, so that no retry tells of a session that has turned private. */
export async function retractAnnouncements(tx: Transaction, session: Session): Promise<void> {
  await tx.job.deleteMany({ where: { sessionId: session.id, queue: { in: ["webhook", "discord"] } } });
}

/** A job is written with the change that it announces, so neither exists without the other. */
async function enqueue(
  tx: Transaction,
  { settings, clock }: Services,
  announcement: Announcement,
  sessionId: number | null = null,
): Promise<void> {
  for (const receiver of receiversOf(settings)) {
    if (receiver.isForPeople && !isNewsToPeople(tx, announcement)) continue;
    const body = JSON.stringify(receiver.format(announcement, toldAboutSeries.has(tx)));
    const payload: Delivery = { id: `msg_${randomSecret(18)}`, body };
    await tx.job.create({ data: { queue: receiver.queue, runAt: clock(), payload, sessionId } });
  }
}

/** Says nothing of a private session. */
export async function announceSession(
  tx: Transaction,
  services: Services,
  type: SessionEventType,
  session: Session,
  extra: Pick<SessionData, "isCalledOff"> = {},
): Promise<void> {
  if (session.visibility !== "PUBLIC" || receiversOf(services.settings).length === 0) return;
  const game = await tx.game.findUniqueOrThrow({ where: { id: session.gameId } });
  const { seriesId, title, location, timeZone, capacity } = session;
  const data = {
    id: String(session.id),
    seriesId,
    title,
    game: { id: String(game.id), name: game.name },
    location,
    startsAt: session.startsAt.toISOString(),
    endsAt: session.endsAt.toISOString(),
    timeZone,
    capacity,
    seatsLeft: capacity - session.playerCount,
    ...extra,
  };
  // A job goes with its session, which the news of a deletion must outlive.
  const sessionId = type === "session.deleted" ? null : session.id;
  await enqueue(tx, services, { type, timestamp: services.clock().toISOString(), data }, sessionId);
}

export function announceQuest(tx: Transaction, services: Services, quest: Quest, region: Region): Promise<void> {
  const { name, description, reward } = quest;
  const data = {
    id: String(quest.id),
    name,
    description,
    reward,
    region: { id: String(region.id), name: region.name },
  };
  return enqueue(tx, services, { type: "quest.created", timestamp: services.clock().toISOString(), data });
}
