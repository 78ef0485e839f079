import type { PushSubscriptionInput } from "../generated/operations.ts";

/** A page served over plain HTTP has no service worker, and an iPhone has push only on its home screen. */
export const CAN_PUSH = "serviceWorker" in navigator && "PushManager" in window;

export async function subscriptionHere(): Promise<PushSubscription | null> {
  const registration = CAN_PUSH ? await navigator.serviceWorker.getRegistration() : undefined;
  return (await registration?.pushManager.getSubscription()) ?? null;
}

export function inputOf(subscription: PushSubscription): PushSubscriptionInput {
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, p256dh, auth };
}

/** This needs no server, so it also works for someone who logs out with no network. */
export async function endPushesHere(): Promise<void> {
  const registration = CAN_PUSH ? await navigator.serviceWorker.getRegistration() : undefined;
  for (const notification of (await registration?.getNotifications()) ?? []) notification.close();
  await (await subscriptionHere())?.unsubscribe();
}
