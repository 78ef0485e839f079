import { DAY } from "../../src/common/clock.ts";
import { pluck } from "./client.ts";
import * as op from "./generated/operations.ts";
import type { Member } from "./hall.ts";

export const idsOf = (things) => things.map(({ id }) => id);

/** An open night that begins the day after tomorrow. */
export function openNight(owner: Member, fields: Partial<op.CreateSessionInput> = {}) {
  return owner.ok(op.CreateSession, { input: { capacity: 4, startsAt: owner.server.in(2 * DAY), ...fields } });
}

/** A weekly series that begins the day after tomorrow. */
export async function openSeries(owner: Member, count: number, fields: Partial<op.CreateSessionInput> = {}) {
  const input = { capacity: 4, title: "Campaign", startsAt: owner.server.in(2 * DAY), ...fields };
  const dates = await owner.ok(op.CreateSeries, { input, repeat: { unit: "WEEK", count } });
  return { id: dates[0].seriesId, dates };
}

/** The ids of those seated, and of those waiting. */
export async function lineOf(viewer: Member, { id }) {
  const { players, waitlist } = await viewer.ok(op.GetLine, { id });
  return [pluck(players, "id"), pluck(waitlist, "id")];
}

/** A player's notifications since the last call, the oldest first. */
export async function newsOf(player: Member) {
  const { nodes } = await player.ok(op.Notifications, { unreadOnly: true });
  await player.ok(op.MarkRead);
  return nodes.map(({ kind, text }) => `${kind} ${text}`).reverse();
}

export async function kindsOf(player: Member) {
  return (await newsOf(player)).map((news) => news.split(" ")[0]);
}
