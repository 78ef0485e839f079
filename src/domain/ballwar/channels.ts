import { Channel } from "../../db/messages/message-bus.ts";
import type { Input } from "../../engines/ballwar/ballwar.ts";

/** Signals that one of a player's rounds has begun or ended. The key is the player's id. */
export const roundsOfPlayerChannel = new Channel<null>("ballwar rounds");

// Servers talk about a round over the channels below. Each channel's key is the match's id.

/** Carries a player's input to the server that runs the round. */
export const inputChannel = new Channel<Input>("ballwar intent");

/** Tells the round's server that another server has watchers, and has simulated up to this tick. */
export const followerChannel = new Channel<number>("ballwar follower");

/** Covers the ticks after `from`, up to and including `to`. `inputs` lists only the ticks that had any. */
export interface TickRange {
  from: number;
  to: number;
  inputs: Record<number, Input[]>;
}

/** Carries inputs from the round's server to its followers, since a whole frame would not fit in a NOTIFY. */
export const tickRangeChannel = new Channel<TickRange>("ballwar stretch");
