import { createHmac } from "node:crypto";
import type { Settings } from "../core/scope.ts";
import type { Announcement } from "./announcement.ts";
import { discordMessage } from "./discord-message.ts";

/** What a job stores. The id and the body stay the same on every attempt. */
export type Delivery = { id: string; body: string };

export interface Receiver {
  queue: "webhook" | "discord";
  url: string;
  /** People read it, so it hears of a change to a whole series once. */
  isForPeople: boolean;
  format(announcement: Announcement, isForSeries: boolean): object;
  headers(delivery: Delivery, now: Date): Record<string, string>;
}

/** As in the Standard Webhooks specification. */
function sign(key: Buffer, { id, body }: Delivery, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

export function receiversOf({ webhook, discordWebhookUrl }: Settings): Receiver[] {
  const receivers: Receiver[] = [];
  if (webhook) {
    const headers: Receiver["headers"] = (delivery, now) => sign(webhook.key, delivery, now);
    receivers.push({ queue: "webhook", url: webhook.url, isForPeople: false, format: (json) => json, headers });
  }
  if (discordWebhookUrl) {
    receivers.push({
      queue: "discord",
      url: discordWebhookUrl,
      isForPeople: true,
      format: discordMessage,
      headers: () => ({}),
    });
  }
  return receivers;
}
