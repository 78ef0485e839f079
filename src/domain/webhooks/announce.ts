import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Quest, Region, Session } from "../../db/generated/client.ts";
import type { Services } from "../core/scope.ts";
import type { Announcement, SessionEventType } from "./announcement.ts";
import { type Delivery, receiversOf } from "./receivers.ts";

/** What each transaction has already told people about a series. */
const toldAboutSeries = new WeakMap<Transaction, Set<string>>();

function isRepeat(tx: Transaction, { type, data }: Announcement): boolean {
  if (!("seriesId" in data) || data.seriesId === null) return false;
  const told = toldAboutSeries.get(tx) ?? new Set();
  const news = `${type} ${data.seriesId}`;
  if (told.has(news)) return true;
  toldAboutSeries.set(tx, told.add(news));
  return false;
}

/** A job is written with the change that it announces, so neither exists without the other. */
async function enqueue(tx: Transaction, { settings, clock }: Services, announcement: Announcement): Promise<void> {
  for (const receiver of receiversOf(settings)) {
    if (receiver.isForPeople && isRepeat(tx, announcement)) continue;
    const payload: Delivery = { id: `msg_${randomSecret(18)}`, body: JSON.stringify(receiver.format(announcement)) };
    await tx.job.create({ data: { queue: receiver.queue, runAt: clock(), payload } });
  }
}

/** Says nothing of a private session. */
export async function announceSession(
  tx: Transaction,
  services: Services,
  type: SessionEventType,
  session: Session,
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
  };
  await enqueue(tx, services, { type, timestamp: services.clock().toISOString(), data });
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
