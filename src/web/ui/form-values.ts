import { pickBy } from "es-toolkit";

/** Reads a submitted form's values by field name. */
export class Values {
  constructor(
    private readonly data: FormData,
    private readonly edited: string[],
  ) {}

  text(name: string): string {
    return this.list(name)[0] ?? "";
  }

  /** Returns null if the field was left blank. */
  optional(name: string): string | null {
    return this.text(name).trim() || null;
  }

  number(name: string): number | null {
    return this.optional(name) === null ? null : Number(this.text(name));
  }

  list(name: string): string[] {
    return this.data.getAll(name).filter((value) => typeof value === "string");
  }

  has(name: string): boolean {
    return this.data.has(name);
  }

  file(name: string): File {
    return this.data.get(name) as File;
  }

  wasEdited(name: string): boolean {
    return this.edited.includes(name);
  }

  /** Keeps the entries of an input whose fields of the same name were edited. */
  changes<Input extends object>(input: Input): Partial<Input> {
    return pickBy(input, (_value, name) => this.wasEdited(String(name)));
  }
}
