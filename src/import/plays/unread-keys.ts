const MAX_KEYS = 50;

function holdsSomething(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return Boolean(value) && !/^(0|\[\]|\{\})$/.test(String(value));
}

/** Notes what a file holds that Guildhall has no place for, so that the report can name it. */
export class UnreadKeys {
  private readonly keys = new Set<string>();

  /** `known` are the keys that are read, and those that only serve the program that wrote the file. */
  constructor(private readonly known: RegExp) {}

  see(entry: object): void {
    for (const [key, value] of Object.entries(entry))
      if (this.keys.size < MAX_KEYS && !this.known.test(key) && holdsSomething(value)) this.keys.add(key.slice(0, 40));
  }

  warnings(): string[] {
    return this.keys.size === 0
      ? []
      : [`Guildhall has no place for these, so they are left out: ${[...this.keys].join(", ")}.`];
  }
}
