import { turnoutListeners } from "../../domain/turnout/enough-players.ts";
import { openingWorker, signUpAlertListeners } from "../../domain/turnout/sign-up-alerts.ts";
import { turnoutEvents } from "../../domain/turnout/turnout.events.ts";
import type { Feature } from "../../server/feature.ts";
import { TurnoutResolver } from "./turnout.resolver.ts";

export const turnoutFeature: Feature = {
  resolvers: [TurnoutResolver],
  tables: {
    sign_up_alerts: {
      personal: { playerId: { onDelete: "DELETE", myData: "signUpAlerts" } },
      limitedBy: "A player has one for a session.",
    },
  },
  events: turnoutEvents,
  listeners: [signUpAlertListeners, turnoutListeners],
  workers: [openingWorker],
};
