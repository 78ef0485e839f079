import type { Feature } from "../../server/feature.ts";
import { PUSH, pushWorker } from "./deliver-pushes.ts";
import { MAX_DEVICES } from "./push-subscriptions.ts";
import { pushEvents } from "./push.events.ts";
import { PushKeyResolver, PushResolver } from "./push.resolver.ts";
import { pushJobs, pushListeners } from "./queue-pushes.ts";

export const pushFeature: Feature = {
  resolvers: [PushKeyResolver, PushResolver],
  tables: {
    push_subscriptions: {
      personal: { playerId: { onDelete: "DELETE", myData: "pushDevices", omit: ["p256dh", "auth"] } },
      limitedBy: `A player has at most ${MAX_DEVICES}.`,
    },
    push_choices: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "pushChoices" } },
      limitedBy: "A player has one.",
    },
  },
  events: pushEvents,
  outsideServices: [PUSH],
  // With two workers, one request that hangs does not hold up everyone's pushes.
  configure: ({ settings }) => (settings.push ? { listeners: pushListeners, workers: [pushWorker, pushWorker] } : {}),
  cleanUp: (tx, { clock }) => pushJobs.dropAbandoned(tx, clock()),
};
