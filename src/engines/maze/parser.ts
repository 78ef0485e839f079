import { BrokenScenario } from "../engine.ts";
import { TILE } from "./grid.ts";
import { checkLevel, type Level, type Maze } from "./level.ts";

const MAX_LEVELS = 10;
const MAX_SIDE = 100;
const FILE_TILES: string[] = [TILE.open, TILE.wall, TILE.start, TILE.ladder, TILE.instructor];

interface Size {
  levels: number;
  height: number;
  width: number;
}

export function parseMaze(source: string): Maze {
  const lines = source
    .replace(/^\uFEFF/, "")
    .replace(/(\r\n|\r|\n)$/, "")
    .split(/\r\n|\r|\n/);
  const headerIndex = Math.max(0, lines.findIndex(hasText));
  const size = readSize(lines[headerIndex] ?? "", headerIndex + 1);

  const levels: Level[] = [];
  let next = headerIndex + 1;
  for (let number = 1; number <= size.levels; number++) {
    const top = findTopRow(lines, next, size);
    if (top === undefined)
      throw new BrokenScenario(lines.length, `the file ends before level ${number} of ${size.levels}`);
    const tiles = readTiles(lines, top, size, number);
    levels.push(checkLevel({ number, firstLine: top + 1, width: size.width, tiles }, number === size.levels));
    next = top + size.height;
  }

  const surplus = findText(lines, next);
  if (surplus !== undefined) {
    throw new BrokenScenario(surplus + 1, "the file goes on after the last level; check the levels and the height");
  }
  return { levels };
}

function readSize(header: string, line: number): Size {
  const numbers = /^(\d+)\s+(\d+)\s+(\d+)$/.exec(header.trim());
  if (!numbers)
    throw new BrokenScenario(line, 'expected three whole numbers, "levels height width", such as "3 11 21"');
  const read = (name: keyof Size, position: number, most: number): number => {
    const value = Number(numbers[position]);
    if (value < 1 || value > most) throw new BrokenScenario(line, `${name} must be from 1 to ${most}`);
    return value;
  };
  return {
    levels: read("levels", 1, MAX_LEVELS),
    height: read("height", 2, MAX_SIDE),
    width: read("width", 3, MAX_SIDE),
  };
}

/** Skips the blank lines before a level, but not the rows of spaces that a level without a border may begin with. */
function findTopRow(lines: string[], from: number, { height, width }: Size): number | undefined {
  let top = findText(lines, from);
  if (top === undefined) return undefined;
  const rows = lines.slice(top, top + height);
  if (rows.length === height && rows.every(beginsWithWall)) return top;
  const highest = Math.max(from, top - height + 1);
  while (top > highest && lines[top - 1]?.startsWith(TILE.open.repeat(width))) top--;
  return top;
}

function readTiles(lines: string[], top: number, { height, width }: Size, level: number): string {
  const rows = lines.slice(top, top + height);
  // Editors strip trailing spaces, so a short row is allowed. In a level with a border wall, it is more likely a
  // mistake.
  const mayBeStripped = !rows.filter(hasText).every(beginsWithWall);
  const tooFewRows = (count: number): BrokenScenario =>
    new BrokenScenario(
      Math.min(top + count + 1, lines.length),
      `level ${level} ends after ${count} of its ${height} rows`,
    );

  const tiles = rows.map((row, index) => {
    const line = top + index + 1;
    const drawn = row.trimEnd();
    checkCharacters(drawn, line);
    const isShort = row.length < width;
    if (isShort && drawn === "" && !(mayBeStripped && rows.slice(index).some(hasText))) throw tooFewRows(index);
    if (drawn.length > width || (isShort && !mayBeStripped)) {
      throw new BrokenScenario(line, `the row is ${drawn.length} wide, but the maze's width is ${width}`);
    }
    return drawn.padEnd(width, TILE.open);
  });
  if (rows.length < height) throw tooFewRows(rows.length);
  return tiles.join("");
}

function checkCharacters(row: string, line: number): void {
  let column = 1;
  for (const character of row) {
    if (!FILE_TILES.includes(character)) {
      throw new BrokenScenario(
        line,
        `unknown character ${nameOf(character)} in column ${column}; use a space, #, @, ^ or %`,
      );
    }
    column++;
  }
}

/** A tab or a no-break space, if quoted, would look like the space that is allowed. */
function nameOf(character: string): string {
  if (/[!-~]/.test(character)) return `"${character}"`;
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

function findText(lines: string[], from: number): number | undefined {
  const index = lines.findIndex((line, at) => at >= from && hasText(line));
  return index < 0 ? undefined : index;
}

function hasText(line: string): boolean {
  return line.trim() !== "";
}

function beginsWithWall(row: string): boolean {
  return row.startsWith(TILE.wall);
}
