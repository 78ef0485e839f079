import { budgetsOf } from "../core/rate-limits.ts";

export const PLAYER_BUDGETS = budgetsOf({
  signUpsFromAddress: { points: 100, seconds: 3600, isShared: true, what: "sign-ups from this address" },
  wrongLoginsFromAddress: { points: 100, seconds: 600, isShared: true, what: "wrong logins from this address" },
  passwordsFromSender: { points: 10, seconds: 900, isShared: true, what: "wrong passwords for this account" },
  passwordsForAccount: { points: 100, seconds: 900, isShared: true, what: "wrong passwords for this account" },
  addressChangesOfPlayer: { points: 20, seconds: 3600, isShared: true, what: "changes of address" },
});
