import type { Feature } from "../../server/feature.ts";
import { createMailWorker } from "./deliver-mail.ts";
import { MAIL_BUDGETS } from "./mail-budgets.ts";
import { mailJobs } from "./mail-queue.ts";
import { MAIL } from "./mail-status.ts";
import { mailEvents } from "./mail.events.ts";
import { dropMailOfDeleted, mailListeners } from "./mail.listeners.ts";
import { MailResolver } from "./mail.resolver.ts";
import { addUnsubscribeRoutes } from "./unsubscribe.routes.ts";

export const mailFeature: Feature = {
  resolvers: [MailResolver],
  routes: addUnsubscribeRoutes,
  tables: {
    mailed_events: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "mailedEvents", omit: ["detailsHash"] } },
      expiry: { column: "expiresAt" },
      limitedBy: "A player has one for each of their sessions.",
    },
  },
  events: mailEvents,
  outsideServices: [MAIL],
  budgets: Object.values(MAIL_BUDGETS),
  configure: ({ mailer }) =>
    mailer
      ? { listeners: [dropMailOfDeleted, mailListeners], workers: [createMailWorker(mailer)] }
      : { listeners: dropMailOfDeleted },
  // Where e-mail is on, mail that waits out a long pause may still matter.
  cleanUp: async (tx, { mailer, clock }) => mailer ?? mailJobs.dropAbandoned(tx, clock()),
};
