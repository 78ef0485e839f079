import { createHmac } from "node:crypto";
import { discordUserAgent } from "../../common/http.ts";
import { VERSION } from "../../common/package.ts";
import { randomSecret } from "../../common/secrets.ts";
import { JobQueue } from "../../domain/core/jobs.ts";
import type { OutsideService } from "../../domain/core/outside-services.ts";
import type { Settings } from "../../domain/core/services.ts";
import type { Announcement } from "./announcement.ts";
import { discordMessage } from "./discord-message.ts";
import { DISCORD_WEBHOOK, JSON_WEBHOOK } from "./webhook-status.ts";

/** A job stores this, so that the id and the body are the same on every attempt. */
export type Delivery = {
  id: string;
  body: string;
  /** The body names this player. */
  playerId?: number;
  announcementId?: number;
};

export function deliveryOf(body: object): Delivery {
  return { id: `msg_${randomSecret(18)}`, body: JSON.stringify(body) };
}

export const WEBHOOK_QUEUES = { json: new JobQueue<Delivery>("webhook"), discord: new JobQueue<Delivery>("discord") };

export interface Receiver {
  queue: JobQueue<Delivery>;
  service: OutsideService;
  url: string;
  /** People read this receiver, so it gets one message for a change to a whole series. */
  isChat: boolean;
  /** These HTTP statuses mean that the address will never work again. */
  finalStatuses: number[];
  format(announcement: Announcement, isForSeries: boolean): object;
  headers(delivery: Delivery, now: Date): Record<string, string>;
}

/** Signs a delivery as the Standard Webhooks specification says. */
function sign(key: Buffer, { id, body }: Delivery, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

/** An address copied from Discord names no version of its API. Without `wait`, a failure to post goes unreported. */
function discordAddress(copied: string): string {
  const url = new URL(copied);
  url.pathname = url.pathname.replace(/^\/api(\/v\d+)?\/webhooks\//, "/api/v10/webhooks/");
  url.searchParams.set("wait", "true");
  return url.href;
}

export function receiversOf({ webhook, discordWebhookUrl, publicUrl }: Settings): Receiver[] {
  const receivers: Receiver[] = [];
  if (webhook) {
    receivers.push({
      queue: WEBHOOK_QUEUES.json,
      service: JSON_WEBHOOK,
      url: webhook.url,
      isChat: false,
      finalStatuses: [410],
      format: (json) => json,
      headers: (delivery, now) => ({ "user-agent": `Guildhall/${VERSION}`, ...sign(webhook.key, delivery, now) }),
    });
  }
  if (discordWebhookUrl) {
    receivers.push({
      queue: WEBHOOK_QUEUES.discord,
      service: DISCORD_WEBHOOK,
      url: discordAddress(discordWebhookUrl),
      isChat: true,
      // Discord bans a sender that keeps getting these.
      finalStatuses: [401, 403, 404, 410],
      format: discordMessage,
      headers: () => ({ "user-agent": discordUserAgent({ publicUrl }) }),
    });
  }
  return receivers;
}
