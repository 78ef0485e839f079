import type { Database } from "../../db/database.ts";
import type { Match } from "../../db/generated/client.ts";
import { ballWar } from "../../engines/ballwar/ballwar.ts";
import { followerChannel, tickRangeChannel, type TickRange } from "./channels.ts";
import { Simulation } from "./simulation.ts";

const REPORT_MILLISECONDS = 500;

/**
 * Simulates a round that another server runs, from its last stored state and that server's inputs. It keeps reporting
 * its tick, so that any lost inputs are sent again.
 */
export class Follower extends Simulation {
  readonly stop: () => void;

  constructor(db: Database, match: Match) {
    super(match);
    const stopListening = tickRangeChannel.listen(db.bus, match.id, (range) => this.play(range));
    const report = (): void => followerChannel.signal(db, match.id, this.arena.tick);
    const timer = setInterval(report, REPORT_MILLISECONDS).unref();
    report();
    this.stop = () => {
      clearInterval(timer);
      stopListening();
    };
  }

  private play({ from, to, inputs }: TickRange): void {
    const { arena } = this;
    if (from > arena.tick || to <= arena.tick) return;
    while (arena.tick < to) ballWar.step(arena, inputs[arena.tick + 1] ?? []);
    this.show();
  }
}
