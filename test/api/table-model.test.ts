import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { idsOf, lineOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();
const SEATS = 4;
/** Each has its first and its last hour. */
const HOURS = [
  [0, 0],
  [1, 2],
  [0, 2],
];

/** Says in plain lists who sits where. */
class Model {
  seated = [];
  waiting = [];
  tables = HOURS.map(() => []);

  wait(id) {
    if (![...this.seated, ...this.waiting].includes(id))
      (this.seated.length < SEATS ? this.seated : this.waiting).push(id);
    return "OK";
  }

  leave(id) {
    for (const name of ["seated", "waiting"]) this[name] = this[name].filter((each) => each !== id);
    this.tables = this.tables.map((table) => table.filter((each) => each !== id));
    this.seated.push(...this.waiting.splice(0, SEATS - this.seated.length));
    return "OK";
  }

  sit(id, index) {
    if (this.tables[index].includes(id)) return "OK";
    if (this.tables[index].length === 2 || (!this.seated.includes(id) && this.seated.length === SEATS))
      return "SESSION_FULL";
    this.wait(id);
    for (const [other, [first, last]] of HOURS.entries())
      if (first <= HOURS[index][1] && HOURS[index][0] <= last) this.getUp(id, other);
    this.tables[index].push(id);
    return "OK";
  }

  getUp(id, index) {
    this.tables[index] = this.tables[index].filter((each) => each !== id);
    return "OK";
  }
}

test("any mix of joining and leaving seats players as the model does", async () => {
  const [owner, ...members] = await hall.players(7);
  const step = fc.tuple(
    fc.constantFrom("sit", "sit", "sit", "getUp", "wait", "leave"),
    fc.constantFrom(...members),
    fc.nat(2),
  );
  for (const steps of fc.sample(fc.array(step, { minLength: 40, maxLength: 40 }), { seed: 32, numRuns: 4 })) {
    const [night, model, tables] = [
      await openNight(owner, { capacity: SEATS, ownerTakesSeat: false }),
      new Model(),
      [],
    ];
    for (const [first, last] of HOURS) {
      const times = { startsAt: hall.in((48 + first) * HOUR), durationMinutes: (last - first + 1) * 60 };
      tables.push(
        await owner.ok(op.OpenTable, { id: night.id, input: { capacity: 2, hostTakesSeat: false, ...times } }),
      );
    }
    for (const [name, member, index] of steps) {
      const request = {
        sit: [op.JoinTable, tables[index]],
        getUp: [op.LeaveTable, tables[index]],
        wait: [op.Wait, night],
        leave: [op.Leave, night],
      };
      expect(await member.outcome(...request[name])).toBe(model[name](member.id, index));
      const { tables: now } = await owner.ok(op.GetTables, night);
      expect(tables.map(({ id }) => idsOf(now.find((table) => table.id === id).players))).toEqual(model.tables);
      expect(await lineOf(owner, night)).toEqual([model.seated, model.waiting]);
    }
  }
});
