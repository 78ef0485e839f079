/** Counts what each holder has of something scarce, such as bytes or sockets. */
export class Quota<Holder> {
  private readonly held = new Map<Holder, number>();
  private total = 0;

  constructor(
    private readonly maxEach: number,
    private readonly maxTotal = Infinity,
  ) {}

  get(holder: Holder): number {
    return this.held.get(holder) ?? 0;
  }

  /**
   * Reserves an amount, and returns the function that releases it, or null if there is no room. A holder's first amount
   * may exceed `maxEach`.
   */
  take(holder: Holder, amount: number): (() => void) | null {
    const before = this.get(holder);
    if ((before > 0 && before + amount > this.maxEach) || this.total + amount > this.maxTotal) return null;
    this.add(holder, amount);
    let isHeld = true;
    return () => {
      if (isHeld) this.add(holder, -amount);
      isHeld = false;
    };
  }

  private add(holder: Holder, amount: number): void {
    const sum = this.get(holder) + amount;
    this.total += amount;
    if (sum === 0) this.held.delete(holder);
    else this.held.set(holder, sum);
  }
}
