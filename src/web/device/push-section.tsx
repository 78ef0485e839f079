import { type ReactElement, useEffect, useState } from "react";
import { Failure } from "../client/failure.ts";
import { useMutate } from "../client/use-mutate.ts";
import { AddPushSubscription, RemovePushSubscription } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { CAN_PUSH, inputOf, subscriptionHere } from "./push.ts";

async function subscribe(applicationServerKey: string): Promise<PushSubscription> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Failure("This browser blocks notifications from the club. Allow them in its settings, and try again.");
  const { pushManager } = await navigator.serviceWorker.ready;
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new Failure("This browser could not reach its push service. A private window has none.");
  });
}

function PushSwitch({ pushKey }: { pushKey: string }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [own, setOwn] = useState<PushSubscription | null>(null);
  useEffect(() => void subscriptionHere().then(setOwn), []);
  async function turnOn(): Promise<void> {
    const subscription = await subscribe(pushKey);
    await mutate(AddPushSubscription, { input: inputOf(subscription) }).catch(async (error: unknown) => {
      await subscription.unsubscribe();
      throw error;
    });
    setOwn(subscription);
  }
  async function turnOff(subscription: PushSubscription): Promise<void> {
    await mutate(RemovePushSubscription, { endpoint: subscription.endpoint });
    await subscription.unsubscribe();
    setOwn(null);
  }
  return (
    <div className="actions">
      <p className="body" role="status">
        {own ? "Push is on here, until you log out." : "Hear of seats and changes, even while the app is closed."}
      </p>
      <Action tone={own ? "plain" : "primary"} run={() => (own ? turnOff(own) : turnOn())}>
        {own ? "Turn off push" : "Turn on push"}
      </Action>
    </div>
  );
}

export function PushSection({ pushKey }: { pushKey: string }): ReactElement {
  const obstacle = isSecureContext
    ? "This browser has no push. On an iPhone or iPad, choose Share and “Add to Home Screen”, and open the app from there."
    : "Push needs an https address. Ask an admin for the club's.";
  return (
    <Section title="This device" isCard>
      {CAN_PUSH ? <PushSwitch pushKey={pushKey} /> : <p>{obstacle}</p>}
    </Section>
  );
}
