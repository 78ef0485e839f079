import { SECOND } from "../../common/clock.ts";
import type { Match } from "../../db/generated/client.ts";
import { queryIn } from "../../db/transaction.ts";
import { ballWar, type Input } from "../../engines/ballwar/ballwar.ts";
import { TICKS_PER_SECOND } from "../../engines/ballwar/settings.ts";
import { matchChannel } from "../arcade/arcade.listeners.ts";
import { asJson, endMatch, secondsToStart } from "../arcade/match-lifecycle.ts";
import type { Services } from "../core/services.ts";
import { followerChannel, inputChannel, tickRangeChannel, type TickRange } from "./channels.ts";
import { renewLease, updateRoundState } from "./rounds.sql.ts";
import { Simulation, TICKS_PER_FRAME } from "./simulation.ts";

const SAVE_MILLISECONDS = 2000;
const TICKS_PER_CHECKPOINT = 5 * TICKS_PER_SECOND;
/** A follower that has not reported for this long is assumed to be gone. */
const FOLLOWER_TIMEOUT_TICKS = 5 * TICKS_PER_SECOND;
/** These two limits keep a range of ticks within one NOTIFY. */
const COMMANDS_PER_TICK = 4;
const MAX_RANGE_CHARACTERS = 3000;

/** Runs a round on this server. It alone decides in which tick an input takes effect. */
export class Round extends Simulation {
  private readonly id: number;
  private readonly countdownEndsAt: number;
  private readonly log = new Map<number, Input[]>();
  /** Holds each player's latest steering. Of two calls within one tick, the later one counts. */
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
    this.countdownEndsAt = performance.now() + secondsToStart(match, services.clock()) * SECOND;
    this.stops = [
      inputChannel.listen(bus, match.id, (input) => {
        if (input.kind === "steer") this.steering.set(input.playerId, input);
        else this.commands.push(input);
      }),
      followerChannel.listen(bus, match.id, (tick) => {
        this.relayed = { tick: Math.min(tick, this.relayed.tick), until: this.arena.tick + FOLLOWER_TIMEOUT_TICKS };
      }),
      // A round's match channel fires only when the match has ended.
      matchChannel.listen(bus, match.id, () => this.close()),
    ];
  }

  tick(): void {
    if (this.winnerIds === null && performance.now() >= this.countdownEndsAt) this.step();
    if (performance.now() - this.saved.triedAt >= SAVE_MILLISECONDS) this.saving ??= this.save();
  }

  /** Ends the round because the server is stopping. A round that is already decided keeps its result. */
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
      const range: TickRange = { from: relayed.tick, to: relayed.tick, inputs: {} };
      for (let size = 0; size < MAX_RANGE_CHARACTERS && range.to < arena.tick;) {
        const inputs = this.log.get(++range.to);
        if (inputs) size += JSON.stringify((range.inputs[range.to] = inputs)).length;
      }
      tickRangeChannel.signal(this.services.db, this.id, range);
      relayed.tick = range.to;
    }
  }

  /** Stores the ticks since the last successful save, and renews the lease. */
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
        const [match] = await queryIn(tx, renewLease(matchId));
        if (!match) return this.close();
        // If the last commit's reply was lost, some of these moves are already stored.
        await tx.move.createMany({ data, skipDuplicates: true });
        await queryIn(tx, updateRoundState(matchId, tick, state, isCheckpoint));
        const status = winnerIds === null ? unlessDecided : "FINISHED";
        if (status) await endMatch(tx, services, matchId, status, winnerIds ?? []);
      });
      Object.assign(saved, { tick }, isCheckpoint && { checkpoint: tick });
    } catch (error) {
      services.log.warn({ err: error, matchId }, "a round could not be saved");
    }
    this.saving = null;
  }
}
