import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { parseInput } from "../../common/input.ts";
import { genreName, MAX_GENRES } from "../../domain/games/game-fields.ts";
import { listIn } from "./cells.ts";

const oneGenre = z.strictObject({ genres: genreName });

/** Reads the genres of one file. Each distinct name is checked once, and keeps the first spelling in the file. */
export class GenreReader {
  private readonly byKey = new Map<string, string>();
  private readonly byText = new Map<string, string>();
  private readonly byCell = new Map<string, string[]>();

  get distinctCount(): number {
    return this.byKey.size;
  }

  /** Rows with the same cell share one array. */
  read(cell: string): string[] {
    return getOrCreate(this.byCell, cell, () => this.split(cell));
  }

  private split(cell: string): string[] {
    const texts = listIn(cell, /[;,|\t\n]/);
    if (texts.length > MAX_GENRES) throw badInput("genres", `must have at most ${MAX_GENRES} entries`);
    return [...new Set(texts.map((text) => getOrCreate(this.byText, text, () => this.spellingOf(text))))];
  }

  private spellingOf(text: string): string {
    const name = parseInput(oneGenre, { genres: text }).genres;
    return getOrCreate(this.byKey, identityKey(name), () => name);
  }
}
