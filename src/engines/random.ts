/** A seed is 128 secret bits, as four unsigned 32-bit numbers. A generator's state has the same form. */
export type Seed = [number, number, number, number];

/**
 * Implements the sfc32 generator. It is kept in this project, and uses only integer arithmetic, because stored matches
 * must replay the same in every later release and on every platform.
 */
export class Random {
  /** This is plain data. Keep it in a game's state, and continue with `new Random(state)`. */
  readonly state: Seed;

  constructor(state: Readonly<Seed>) {
    this.state = [...state];
  }

  /** Returns a number from 0 up to, but not including, 1. */
  fraction(): number {
    const { state } = this;
    const [a, b, c, counter] = state;
    const result = (a + b + counter) >>> 0;
    state[0] = (b ^ (b >>> 9)) >>> 0;
    state[1] = (c + (c << 3)) >>> 0;
    state[2] = (((c << 21) | (c >>> 11)) + result) >>> 0;
    state[3] = (counter + 1) >>> 0;
    return result / 0x1_0000_0000;
  }

  /** Returns a whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }
}
