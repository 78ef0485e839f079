import { Channel } from "../../db/events/event-bus.ts";
import type { Input } from "../../engines/ballwar/ballwar.ts";

// What servers say to each other about a round. Each channel is by match.

/** To the round's host: what a player wants. */
export const intents = new Channel<Input>("ballwar intent");

/** To the host: another server has watchers, and has simulated up to this tick. */
export const followerTicks = new Channel<number>("ballwar follower");

/** The ticks after `from`, up to and including `to`, with the inputs of those that had any. */
export interface Stretch {
  from: number;
  to: number;
  inputs: Record<number, Input[]>;
}

/** From the host to its followers. A frame would not fit in a NOTIFY. */
export const stretches = new Channel<Stretch>("ballwar stretch");
