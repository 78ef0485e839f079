import { Channel } from "../../db/messages/message-bus.ts";
import type { Input } from "../../engines/ballwar/ballwar.ts";

// What servers say to each other about a round. Each channel is by match.

/** To the round's host: what a player wants. */
export const inputChannel = new Channel<Input>("ballwar intent");

/** To the host: another server has watchers, and has simulated up to this tick. */
export const followerChannel = new Channel<number>("ballwar follower");

/** The ticks after `from`, up to and including `to`, with the inputs of those that had any. */
export interface TickRange {
  from: number;
  to: number;
  inputs: Record<number, Input[]>;
}

/** From the host to its followers. A frame would not fit in a NOTIFY. */
export const tickRangeChannel = new Channel<TickRange>("ballwar stretch");
