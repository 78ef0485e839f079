import { budgetsOf } from "../../domain/core/rate-limits.ts";

export const MAIL_BUDGETS = budgetsOf({
  resetsFromAddress: { points: 30, seconds: 3600, isShared: true, what: "requests for a reset from this address" },
  verificationsOfPlayer: { points: 3, seconds: 3600, isShared: true, what: "e-mails to confirm an address" },
  testMailsOfPlayer: { points: 10, seconds: 3600, isShared: true, what: "test e-mails" },
  accountMailsToInbox: { points: 4, seconds: 3600, isShared: true, what: "e-mails to this address" },
  newsToPlayer: { points: 20, seconds: 3600, isShared: true, what: "e-mails to this player" },
});
