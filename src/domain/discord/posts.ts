import type { APIMessage, RESTPostAPIChannelMessageJSONBody } from "discord-api-types/v10";
import { plus, SECOND } from "../../common/clock.ts";
import { digest } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { DiscordPost } from "../../db/generated/client.ts";
import { JobQueue } from "../core/jobs.ts";
import type { DiscordApp, Services } from "../core/services.ts";
import { hasEnded, isOver } from "../sessions/session-facts.ts";
import { UNKNOWN_MESSAGE } from "./protocol.ts";
import { callDiscord, DiscordError, type DiscordReply } from "./rest.ts";
import { type Message, messageOf, sessionMessage } from "./session-message.ts";

// A post is a session's message in the channel. A job brings it up to date, whatever has changed.

/** Changes within this time become one edit. */
export const MERGE_TIME = 2 * SECOND;

/** The id is in the payload, since the job must outlive a deleted session. */
export const postJobs = new JobQueue<{ sessionId: number }>("discord-posts");

export async function queueUpdates(tx: Transaction, runAt: Date, posts: { sessionId: number }[]): Promise<void> {
  if (posts.length > 0) await postJobs.add(tx, ...posts.map(({ sessionId }) => ({ payload: { sessionId }, runAt })));
}

function writeMessage(
  { settings }: Services,
  app: DiscordApp,
  { id, sessionId, channelId, messageId }: DiscordPost,
  message: Message | null,
): Promise<DiscordReply<APIMessage | null>> {
  const messages = `/channels/${channelId}/messages` as const;
  if (!message) return callDiscord(settings, app, `DELETE ${messages}/${messageId}`);
  if (messageId) return callDiscord(settings, app, `PATCH ${messages}/${messageId}`, message);
  // If an earlier attempt arrived and only its reply was lost, Discord returns that message instead of a second.
  const once = { nonce: `${id}-${sessionId}`, enforce_nonce: true };
  return callDiscord(settings, app, `POST ${messages}`, {
    ...message,
    ...once,
  } satisfies RESTPostAPIChannelMessageJSONBody);
}

/** Makes the channel show this message, or none, and returns what the post has become. */
async function show(
  services: Services,
  app: DiscordApp,
  post: DiscordPost,
  message: Message | null,
): Promise<Partial<DiscordPost>> {
  const isShown = message ? post.contentHash === digest(message.content) : post.messageId === null;
  if (isShown || post.isDismissed) return {};
  try {
    const { body, pause } = await writeMessage(services, app, post, message);
    const contentHash = digest(body?.content ?? "");
    const isFromEarlierAttempt = !post.messageId && contentHash !== digest(message?.content ?? "");
    if (pause > 0 || isFromEarlierAttempt) {
      const job = { payload: { sessionId: post.sessionId }, runAt: plus(services.clock(), pause), holdsQueue: true };
      await postJobs.add(services.db.client, job);
    }
    return { messageId: body?.id ?? null, contentHash };
  } catch (error) {
    // A moderator has deleted the message, and would not want it back.
    if (error instanceof DiscordError && error.body?.code === UNKNOWN_MESSAGE) return { isDismissed: true };
    throw error;
  }
}

export async function updatePost(services: Services, app: DiscordApp, sessionId: number): Promise<void> {
  const { client } = services.db;
  await postJobs.dropWaiting(client, "sessionId", sessionId);
  const post = await client.discordPost.findFirst({ where: { channelId: app.channelId, sessionId } });
  if (!post) return;
  const [where, wasTried] = [{ id: post.id }, post.contentHash !== null];
  const session = await client.session.findFirst({ where: { id: sessionId, visibility: "PUBLIC" } });
  if (session && (wasTried || !isOver(session, services.clock()))) {
    if (!wasTried) await client.discordPost.updateMany({ where, data: { contentHash: "" } });
    const changes = await show(services, app, post, await sessionMessage(client, services, session));
    await client.discordPost.updateMany({ where, data: { ...changes, isOpen: !hasEnded(session, services.clock()) } });
    return;
  }
  // An attempt with no reply may have arrived, and only repeating it gives the id to delete.
  const found = wasTried && !post.messageId ? await show(services, app, post, messageOf("No longer listed.")) : {};
  await show(services, app, { ...post, ...found }, null);
  await client.discordPost.deleteMany({ where });
}
