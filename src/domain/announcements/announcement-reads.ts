import { isNil } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Announcement } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isAdmin, type Scope } from "../core/scope.ts";
import { rowIdOfSeries } from "../series/series-reads.ts";
import { seriesById } from "../series/series.loaders.ts";
import { canManage, type Hosted } from "../sessions/session-facts.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { announcementById, announcementVisibility, pageOfAnnouncements } from "./announcements.loaders.ts";
import type { Addressee } from "./announcements.sql.ts";

export type { Announcement };

export interface AddresseeArgs {
  sessionId?: string | null;
  seriesId?: string | null;
}

export function refuseTwoAddressees({ sessionId, seriesId }: AddresseeArgs): void {
  if (!isNil(sessionId) && !isNil(seriesId)) throw badInput("seriesId", "must not be given along with sessionId");
}

export async function visibleAnnouncement(scope: Scope, id: number): Promise<Announcement | null> {
  const [announcement, canSee] = await Promise.all([
    announcementById(scope, id),
    announcementVisibility.holdsFor(scope, id),
  ]);
  return canSee ? announcement : null;
}

export function findAnnouncement(scope: Scope, id: string): Promise<Announcement | null> {
  return visibleAnnouncement(scope, parseId("Announcement", id));
}

export function announcementsOf(
  scope: Scope,
  parentColumn: keyof Addressee,
  id: number | null,
  args: PageArgs,
): Promise<Page<Announcement>> {
  return pageOfAnnouncements(scope, { parentColumn, isPinned: null }, args, id);
}

export async function listAnnouncements(
  scope: Scope,
  args: PageArgs & AddresseeArgs & { isPinned?: boolean | null },
): Promise<Page<Announcement>> {
  const { sessionId, seriesId, isPinned = null } = args;
  refuseTwoAddressees(args);
  if (!isNil(sessionId))
    return pageOfAnnouncements(scope, { parentColumn: "sessionId", isPinned }, args, parseId("Session", sessionId));
  if (isNil(seriesId)) return pageOfAnnouncements(scope, { parentColumn: null, isPinned }, args);
  return pageOfAnnouncements(
    scope,
    { parentColumn: "seriesId", isPinned },
    args,
    await rowIdOfSeries(scope.db.client, seriesId),
  );
}

/** `hosted` is its session or its series. */
export function canManageAnnouncement(player: Player, hosted: Hosted | null | undefined): boolean {
  return hosted ? canManage(player, hosted) : isAdmin(player);
}

export async function viewerCanManageAnnouncement(
  scope: Scope,
  { sessionId, seriesId }: Announcement,
): Promise<boolean> {
  return canManageAnnouncement(
    actorOf(scope),
    (await sessionById(scope, sessionId)) ?? (await seriesById(scope, seriesId)),
  );
}
