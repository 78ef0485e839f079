import { QueuePause } from "../../domain/core/jobs.ts";
import type { OutsideService } from "../../domain/core/outside-services.ts";

/** A receiver has said that its address will never work again. */
export class AddressGone extends Error {}

function adviceOn(variable: string): OutsideService["adviceFor"] {
  return (error) => {
    if (error instanceof QueuePause) return null;
    return error instanceof AddressGone
      ? `The address no longer works, so nothing more is sent. Set a new one in ${variable}, and restart the server.`
      : `Messages are tried again by themselves. If this lasts, check the receiver and the address in ${variable}.`;
  };
}

export const JSON_WEBHOOK: OutsideService = {
  name: "WEBHOOK",
  label: "Webhook",
  purpose: "It tells a program of your own what happens.",
  isOn: ({ settings }) => settings.webhook !== null,
  setUp: "Whoever runs the server sets GUILDHALL_WEBHOOK_URL and GUILDHALL_WEBHOOK_SECRET.",
  adviceFor: adviceOn("GUILDHALL_WEBHOOK_URL"),
};

export const DISCORD_WEBHOOK: OutsideService = {
  name: "DISCORD_WEBHOOK",
  label: "Discord webhook",
  purpose: "It posts new sessions and announcements to a channel.",
  isOn: ({ settings }) => settings.discordWebhookUrl !== null,
  setUp: "Whoever runs the server sets GUILDHALL_DISCORD_WEBHOOK_URL.",
  adviceFor: adviceOn("GUILDHALL_DISCORD_WEBHOOK_URL"),
};
