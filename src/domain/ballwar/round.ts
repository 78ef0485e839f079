import type { Match } from "../../db/generated/client.ts";
import { ballWar, type Input } from "../../engines/ballwar/ballwar.ts";
import { TICKS_PER_SECOND } from "../../engines/ballwar/settings.ts";
import { asJson, endMatch, matchChanges } from "../arcade/match-life.ts";
import type { Services } from "../core/scope.ts";
import { renewLease } from "./lease.ts";
import { followerTicks, intents, type Stretch, stretches } from "./signals.ts";
import { Simulation, TICKS_PER_FRAME } from "./simulation.ts";

const SAVE_MILLISECONDS = 2000;
const TICKS_PER_CHECKPOINT = 5 * TICKS_PER_SECOND;
/** Followers speak up far more often than this. */
const FOLLOWER_PATIENCE = 5 * TICKS_PER_SECOND;
/** These two keep a stretch within one NOTIFY. */
const COMMANDS_PER_TICK = 4;
const STRETCH_CHARACTERS = 3000;

/** A round that this server runs: the one place that decides in which tick an input counts. */
export class Round extends Simulation {
  private readonly id: number;
  private readonly log = new Map<number, Input[]>();
  /** By player: of two calls within a tick, the later counts. */
  private readonly steering = new Map<number, Input>();
  private readonly commands: Input[] = [];
  private readonly stops: (() => void)[];
  private winnerIds: number[] | null = null;
  private saved = { tick: 0, checkpoint: 0, triedAt: performance.now() };
  private saving: Promise<void> | null = null;
  private relayed = { tick: 0, until: -1 };

  constructor(
    private readonly services: Services,
    match: Match,
    private readonly onClose: () => void,
  ) {
    super(match);
    const { bus } = services.db;
    this.id = match.id;
    this.stops = [
      intents.listen(bus, match.id, (input) => {
        if (input.kind === "steer") this.steering.set(input.playerId, input);
        else this.commands.push(input);
      }),
      followerTicks.listen(bus, match.id, (tick) => {
        this.relayed = { tick: Math.min(tick, this.relayed.tick), until: this.arena.tick + FOLLOWER_PATIENCE };
      }),
      // A round's only change of this kind is its end.
      matchChanges.listen(bus, match.id, () => this.close()),
    ];
  }

  tick(): void {
    if (this.winnerIds === null) this.step();
    if (performance.now() - this.saved.triedAt >= SAVE_MILLISECONDS) this.saving ??= this.save();
  }

  /** For a server that is stopping. A round that has been decided keeps its result. */
  async abandon(): Promise<void> {
    await this.saving;
    await this.save("ABANDONED");
    this.close();
  }

  private close(): void {
    for (const stop of this.stops) stop();
    this.onClose();
  }

  private step(): void {
    const inputs = [...this.steering.values(), ...this.commands.splice(0, COMMANDS_PER_TICK)];
    this.steering.clear();
    ballWar.step(this.arena, inputs);
    if (inputs.length > 0) this.log.set(this.arena.tick, inputs);
    this.winnerIds = ballWar.winners(this.arena);
    if (this.winnerIds !== null) this.saved.triedAt = -Infinity;
    else if (this.arena.tick % TICKS_PER_FRAME === 0) {
      this.show();
      this.relay();
    }
  }

  private relay(): void {
    const { arena, relayed } = this;
    if (arena.tick > relayed.until) relayed.tick = arena.tick;
    while (relayed.tick < arena.tick) {
      const stretch: Stretch = { from: relayed.tick, to: relayed.tick, inputs: {} };
      for (let size = 0; size < STRETCH_CHARACTERS && stretch.to < arena.tick;) {
        const inputs = this.log.get(++stretch.to);
        if (inputs) size += JSON.stringify((stretch.inputs[stretch.to] = inputs)).length;
      }
      stretches.signal(this.services.db, this.id, stretch);
      relayed.tick = stretch.to;
    }
  }

  /** Stores what has happened since the last time, and renews the lease. After a failure, the next one makes up for it. */
  private async save(unlessDecided?: "ABANDONED"): Promise<void> {
    const { id: matchId, services, winnerIds, saved } = this;
    const { tick } = this.arena;
    const state = JSON.stringify(this.arena);
    const isCheckpoint = tick - saved.checkpoint >= TICKS_PER_CHECKPOINT;
    const turns = Array.from({ length: tick - saved.tick }, (_, index) => saved.tick + index + 1);
    const data = turns
      .filter((turn) => this.log.has(turn) || turn === tick)
      .map((turn) => ({ matchId, turn, move: asJson(this.log.get(turn) ?? []) }));
    saved.triedAt = performance.now();
    try {
      await services.db.transaction(async (tx) => {
        const match = await renewLease(tx, matchId);
        if (!match) return this.close();
        // A commit whose answer was lost has stored some of them already.
        await tx.move.createMany({ data, skipDuplicates: true });
        await tx.$executeRaw`
          WITH saved AS (UPDATE matches SET state = ${state}::jsonb, turn = ${tick} WHERE id = ${matchId} RETURNING state)
          UPDATE moves SET checkpoint = saved.state FROM saved WHERE "matchId" = ${matchId} AND turn = ${tick} AND ${isCheckpoint}`;
        const status = winnerIds === null ? unlessDecided : "FINISHED";
        if (status) await endMatch(tx, services, match, status, winnerIds ?? []);
      });
      Object.assign(saved, { tick }, isCheckpoint && { checkpoint: tick });
    } catch (error) {
      services.log.warn({ err: error, matchId }, "a round could not be saved");
    }
    this.saving = null;
  }
}
