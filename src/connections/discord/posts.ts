import type { APIMessage, RESTPostAPIChannelMessageJSONBody } from "discord-api-types/v10";
import { MINUTE, plus, SECOND } from "../../common/clock.ts";
import { digest } from "../../common/secrets.ts";
import type { DiscordPost, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { JobQueue, QueuePause } from "../../domain/core/jobs.ts";
import { noteOutcome } from "../../domain/core/outside-services.ts";
import type { DiscordApp, Services } from "../../domain/core/services.ts";
import { hasEnded, isOver, urlOf } from "../../domain/sessions/session-facts.ts";
import { DISCORD_APP } from "./discord-status.ts";
import { findMessage } from "./find-message.ts";
import { UNKNOWN_CHANNEL, UNKNOWN_MESSAGE } from "./protocol.ts";
import { callDiscord, DiscordError, type Route } from "./rest.ts";
import { linkButton, messageOf, sessionMessage, type Message } from "./session-message.ts";

// A post is a session's message in a channel. A job brings it up to date, whatever has changed. Any reply may be lost,
// so a post records each request before it is sent.

/** Changes within this time become one edit. */
export const MERGE_TIME = 2 * SECOND;

/** A post that could not be brought up to date is tried again after this time, for as long as it takes. */
const RETRY_TIME = 10 * MINUTE;

/** Discord remembers a nonce for "a few minutes". */
const NONCE_LIFE = 2 * MINUTE;

/** The id is in the payload, since the job must outlive a deleted session. */
export const postJobs = new JobQueue<{ sessionId: number }>("discord-posts");

export async function queueUpdates(tx: Transaction, runAt: Date, posts: { sessionId: number }[]): Promise<void> {
  if (posts.length > 0) await postJobs.add(tx, ...posts.map(({ sessionId }) => ({ payload: { sessionId }, runAt })));
}

function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof DiscordError && codes.some((code) => code === error.body?.code);
}

/** Brings one post up to date. */
class PostUpdate {
  constructor(
    private readonly services: Services,
    private readonly app: DiscordApp,
    private readonly post: DiscordPost,
  ) {}

  /** `session` is null unless it is public. */
  async run(session: Session | null): Promise<void> {
    const { post, services } = this;
    const now = services.clock();
    const wasSent = post.messageId !== null || post.unconfirmedAt !== null;
    // What was posted in a former channel moves to the present one, unless its session has ended.
    const isMoving = post.channelId !== this.app.channelId && post.isOpen;
    if (!session || post.isWithdrawn || isMoving || (!wasSent && isOver(session, now))) return this.withdraw();
    await this.save({ retryAt: plus(now, RETRY_TIME) });
    if (!post.isDismissed) await this.show(await sessionMessage(services.db.client, services, session));
    await this.save({ retryAt: null, isOpen: !hasEnded(session, now) });
  }

  private async show(message: Message): Promise<void> {
    const { post } = this;
    await this.lookForUnconfirmed();
    if (!post.messageId) await this.create(message);
    const contentHash = digest(message.content);
    if (post.contentHash === contentHash) return;
    await this.save({ contentHash: null });
    try {
      await this.send(`PATCH /channels/${post.channelId}/messages/${post.messageId}`, message);
      await this.save({ contentHash });
    } catch (error) {
      if (!hasCode(error, UNKNOWN_MESSAGE, UNKNOWN_CHANNEL)) throw error;
      // A moderator has deleted the message, and would not want it back.
      await this.save({ isDismissed: true });
    }
  }

  /** This is seen through even if the session turns public again, since the message may be gone already. */
  private async withdraw(): Promise<void> {
    const { post, services } = this;
    await this.save({ isWithdrawn: true, retryAt: plus(services.clock(), RETRY_TIME) });
    try {
      await this.lookForUnconfirmed();
      // Only repeating a recent attempt tells for sure whether it arrived.
      const link = linkButton("Details", urlOf(services, "", { id: post.sessionId }));
      if (post.unconfirmedAt) await this.create(messageOf("No longer listed.", [link]));
      if (post.messageId && !post.isDismissed)
        await this.send(`DELETE /channels/${post.channelId}/messages/${post.messageId}`);
    } catch (error) {
      if (!hasCode(error, UNKNOWN_MESSAGE, UNKNOWN_CHANNEL)) throw error;
    }
    await services.db.client.discordPost.deleteMany({ where: { id: post.id } });
  }

  /** An attempt that is too old to repeat safely is looked for in the channel. */
  private async lookForUnconfirmed(): Promise<void> {
    const { post, services } = this;
    if (!post.unconfirmedAt || services.clock() < plus(post.unconfirmedAt, NONCE_LIFE)) return;
    const messageId = await findMessage(services, this.app, post, post.unconfirmedAt);
    await this.save({ messageId, contentHash: null, unconfirmedAt: null });
  }

  /** If a recent attempt arrived and only its reply was lost, Discord returns that message instead of a second. */
  private async create(message: Message): Promise<void> {
    const { id, sessionId, channelId, unconfirmedAt } = this.post;
    const body: RESTPostAPIChannelMessageJSONBody = { ...message, nonce: `${id}-${sessionId}`, enforce_nonce: true };
    await this.save({ unconfirmedAt: unconfirmedAt ?? this.services.clock() });
    try {
      const created = await this.send<APIMessage>(`POST /channels/${channelId}/messages`, body);
      await this.save({ messageId: created.id, contentHash: digest(created.content), unconfirmedAt: null });
    } catch (error) {
      const hadNoEffect = error instanceof QueuePause || (error instanceof DiscordError && error.status < 500);
      if (hadNoEffect) await this.save({ unconfirmedAt });
      throw error;
    }
  }

  private async send<Body>(route: Route, payload?: object): Promise<Body> {
    const { settings, db, clock } = this.services;
    const { body, pause } = await noteOutcome(this.services, DISCORD_APP, () =>
      callDiscord<Body>(settings, this.app, route, payload),
    );
    const { sessionId } = this.post;
    if (pause > 0)
      await postJobs.add(db.client, { payload: { sessionId }, runAt: plus(clock(), pause), holdsQueue: true });
    return body;
  }

  private async save(data: Partial<DiscordPost>): Promise<void> {
    await this.services.db.client.discordPost.updateMany({ where: { id: this.post.id }, data });
    Object.assign(this.post, data);
  }
}

/** Updates the session's posts in all channels. Returns false if Discord refused one, which then waits for its retry. */
export async function updatePosts(services: Services, app: DiscordApp, sessionId: number): Promise<boolean> {
  const { client } = services.db;
  await postJobs.dropWaiting(client, "sessionId", sessionId);
  let wasAccepted = true;
  for (const post of await client.discordPost.findMany({ where: { sessionId }, orderBy: { id: "asc" } })) {
    const session = await client.session.findFirst({ where: { id: sessionId, visibility: "PUBLIC" } });
    try {
      await new PostUpdate(services, app, post).run(session);
    } catch (error) {
      if (!(error instanceof DiscordError && error.isRefusal)) throw error;
      const facts = { channelId: post.channelId, sessionId, reason: error.message, retryAt: post.retryAt };
      services.log.error(facts, "Discord refused a post: run `guildhall discord register` for advice");
      wasAccepted = false;
    }
  }
  return wasAccepted;
}
