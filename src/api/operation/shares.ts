import { SECOND } from "../../common/clock.ts";
import { FairShare } from "../../common/fair-share.ts";
import { Quota } from "../../common/quota.ts";
import { MAX_SUBSCRIBED_COST, MIB } from "./limits.ts";

/** The summed cost of what one sender may have running. */
const RUNNING_COST = 50_000;
/** Nearly every request is smaller, so these are not counted as uploads. */
export const SMALL_BODY_BYTES = 16 * 1024;

/** What each sender may have of this server's processor and memory. The database has a share of its own. */
export interface Shares {
  /** Parsing, validating and measuring, which block the process. */
  reading: FairShare;
  /** Large HTTP bodies, from when they arrive until they are answered. */
  uploads: FairShare;
  requests: FairShare;
  /** Game moves have a line of their own, so that steering never waits behind the player's queries. */
  moves: FairShare;
  /** A long calendar feed takes seconds to write. */
  feeds: FairShare;
  updates: FairShare;
  subscribedCost: Quota<string>;
  uploadBytes: Quota<string>;
  unreadBytes: Quota<string>;
  playerSockets: Quota<string>;
}

export function createShares(isOn: boolean): Shares {
  const each = (limit: number): number => (isOn ? limit : Infinity);
  const patience = 20 * SECOND;
  const running = { capacity: RUNNING_COST, fullWeight: RUNNING_COST, allowance: 100 };
  return {
    reading: new FairShare({ what: "requests at once", capacity: 1, fullWeight: 1, allowance: 50 }, isOn),
    uploads: new FairShare(
      {
        what: "large requests at once",
        capacity: MIB,
        fullWeight: MIB,
        allowance: 100,
        patience,
        maxWaiting: 200,
      },
      isOn,
    ),
    requests: new FairShare({ ...running, what: "operations at once", patience }, isOn),
    moves: new FairShare({ ...running, what: "game moves at once", patience }, isOn),
    feeds: new FairShare(
      { what: "calendar feeds at once", capacity: 1, fullWeight: 1, allowance: 100, patience },
      isOn,
    ),
    updates: new FairShare({ ...running, what: "updates at once" }, isOn),
    subscribedCost: new Quota(MAX_SUBSCRIBED_COST),
    uploadBytes: new Quota(each(8 * MIB), 64 * MIB),
    unreadBytes: new Quota(each(32 * MIB), 256 * MIB),
    playerSockets: new Quota(each(500)),
  };
}
