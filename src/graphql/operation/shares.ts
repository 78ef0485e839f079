import { SECOND } from "../../common/clock.ts";
import { FairShare } from "../../common/fair-share.ts";
import { Quota } from "../../common/quota.ts";
import { MAX_SUBSCRIBED_COST, MIB } from "./limits.ts";

/** This limits the summed cost of the operations that one sender has running. */
const RUNNING_COST = 50_000;
/** Nearly every request is smaller, so these are not counted as uploads. */
export const SMALL_BODY_BYTES = 16 * 1024;

/** Limits how much of this server's processor and memory each sender may use. `Database` has its own share. */
export interface Shares {
  /** This covers parsing, validating and measuring, which block the process. */
  parsing: FairShare;
  /** This covers a large HTTP body from its arrival until it is answered. */
  uploads: FairShare;
  requests: FairShare;
  /** Game moves have their own queue, so that steering never waits behind the player's queries. */
  moves: FairShare;
  /** A long calendar feed takes seconds to write. */
  feeds: FairShare;
  updates: FairShare;
  subscribedCost: Quota<string>;
  uploadBytes: Quota<string>;
  unreadBytes: Quota<string>;
  playerStreams: Quota<string>;
}

export function createShares(isOn: boolean): Shares {
  const each = (limit: number): number => (isOn ? limit : Infinity);
  const maxWait = 20 * SECOND;
  const running = { capacity: RUNNING_COST, fullWeight: RUNNING_COST, allowance: 100 };
  return {
    parsing: new FairShare({ what: "requests at once", capacity: 1, fullWeight: 1, allowance: 50 }, isOn),
    uploads: new FairShare(
      {
        what: "large requests at once",
        capacity: MIB,
        fullWeight: MIB,
        allowance: 100,
        maxWait,
        maxWaiting: 200,
      },
      isOn,
    ),
    requests: new FairShare({ ...running, what: "operations at once", maxWait }, isOn),
    moves: new FairShare({ ...running, what: "game moves at once", maxWait }, isOn),
    feeds: new FairShare({ what: "calendar feeds at once", capacity: 1, fullWeight: 1, allowance: 100, maxWait }, isOn),
    updates: new FairShare({ ...running, what: "updates at once" }, isOn),
    subscribedCost: new Quota(MAX_SUBSCRIBED_COST),
    uploadBytes: new Quota(each(8 * MIB), 64 * MIB),
    unreadBytes: new Quota(each(32 * MIB), 256 * MIB),
    playerStreams: new Quota(each(500)),
  };
}
