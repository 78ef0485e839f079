import type { Match } from "../../db/generated/client.ts";
import { ballWar, type Arena, type BallWarView } from "../../engines/ballwar/ballwar.ts";

export const TICKS_PER_FRAME = 2;

export type Watcher = (frame: BallWarView) => void;

/** Holds a round's arena on this server, and the subscribers who watch it here. */
export class Simulation {
  readonly arena: Arena;
  readonly watchers = new Set<Watcher>();

  constructor({ state }: Match) {
    this.arena = structuredClone(state) as unknown as Arena;
  }

  show(): void {
    if (this.watchers.size === 0) return;
    const frame = ballWar.view(this.arena);
    for (const watcher of this.watchers) watcher(frame);
  }
}
