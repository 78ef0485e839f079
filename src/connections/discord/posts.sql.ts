import { DAY, plus } from "../../common/clock.ts";
import { allOf, kysely, type Query } from "../../db/sql.ts";
import type { DiscordApp } from "../../domain/core/services.ts";
import { isPublic } from "../../domain/sessions/session-access.sql.ts";
import { isComing, isOn } from "../../domain/sessions/sessions.sql.ts";

const MAX_NEW_POSTS = 20;
/** An import tells no one, so its sessions are posted one by one as they draw near, and none in its first day. */
const IMPORTED = { quiet: DAY, ahead: 7 * DAY };

/** Adds a post for each public session that lacks one. Of a series, only the next date gets one. */
export function insertMissingPosts({ channelId, onlyAdmins }: DiscordApp, now: Date): Query<{ sessionId: number }> {
  const isListed = allOf(isPublic, isOn, isComing(now));
  const nextOfEachSeries = kysely
    .selectFrom("sessions")
    .select("id")
    .distinctOn("seriesId")
    .where(isListed)
    .where("seriesId", "is not", null)
    .orderBy("seriesId")
    .orderBy("startsAt")
    .orderBy("id");
  const missing = kysely
    .selectFrom("sessions")
    .select(({ val }) => [val(channelId).as("channelId"), "id"])
    .where(isListed)
    .where((eb) => eb("seriesId", "is", null).or("id", "in", nextOfEachSeries))
    .where(({ and, eb, not, exists, or, selectFrom }) =>
      allOf(
        or([
          not(exists(selectFrom("imported_dates").select("sessionId").whereRef("sessionId", "=", "sessions.id"))),
          and([eb("createdAt", "<", plus(now, -IMPORTED.quiet)), eb("startsAt", "<", plus(now, IMPORTED.ahead))]),
        ]),
        not(
          exists(
            selectFrom("discord_posts")
              .select("sessionId")
              .whereRef("sessionId", "=", "sessions.id")
              .where("channelId", "=", channelId),
          ),
        ),
        onlyAdmins &&
          exists(
            selectFrom("players")
              .select("players.id")
              .whereRef("players.id", "=", "sessions.ownerId")
              .where("role", "=", "ADMIN"),
          ),
      ),
    )
    .orderBy("startsAt")
    .orderBy("id")
    .limit(MAX_NEW_POSTS);
  return kysely
    .insertInto("discord_posts")
    .columns(["channelId", "sessionId"])
    .expression(missing)
    .onConflict((conflict) => conflict.doNothing())
    .returning("sessionId");
}

export function closeEndedPosts(now: Date): Query<{ sessionId: number }> {
  return kysely
    .updateTable("discord_posts")
    .set({ isOpen: false })
    .from("sessions")
    .whereRef("sessions.id", "=", "sessionId")
    .where("isOpen", "=", true)
    .where("endsAt", "<=", now)
    .returning("sessionId");
}

export function takeDueRetries(now: Date): Query<{ sessionId: number }> {
  return kysely.updateTable("discord_posts").set({ retryAt: null }).where("retryAt", "<=", now).returning("sessionId");
}

/** These may have changed while the app was off, or set to another channel. */
export function selectUnsettledPosts(): Query<{ sessionId: number }> {
  const publicSession = kysely.selectFrom("sessions").select("sessions.id").where(isPublic);
  return kysely
    .selectFrom("discord_posts")
    .select("sessionId")
    .where((eb) =>
      eb.or([
        eb("isOpen", "=", true),
        eb("retryAt", "is not", null),
        eb.not(eb.exists(publicSession.where("sessions.id", "=", eb.ref("sessionId")))),
      ]),
    );
}
