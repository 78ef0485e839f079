import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BrokenScenario } from "../../src/engines/engine.ts";
import { maze } from "../../src/engines/maze/maze.ts";

const example = /```text\n([^`]*)```/.exec(readFileSync("docs/organisers/arcade.md", "utf8"))[1];
const withLine = (line, ...texts) =>
  example
    .split("\n")
    .toSpliced(line - 1, 1, ...texts)
    .join("\n");
const tilesOf = (source) => maze.parse(source).levels.map((level) => level.tiles);

test("the manual's example is read as drawn", () => {
  expect(tilesOf(example)).toEqual(
    example
      .slice("2 5 9".length)
      .split("\n\n")
      .map((level) => level.replaceAll("\n", "")),
  );
});

test.each([
  ["CRLF", example.replaceAll("\n", "\r\n")],
  ["CR", example.replaceAll("\n", "\r")],
  ["a BOM", `\uFEFF${example}`],
  ["trailing spaces and tabs", example.replaceAll("\n", "  \t\n")],
  ["a level's width of spaces between levels", withLine(7, " ".repeat(9))],
  ["no line between levels", withLine(7)],
  ["many blank lines", `\n${withLine(7, "", "", "")}\n\n`],
  ["no final newline", example.trimEnd()],
  ["a loosely typed first line", withLine(1, " 2\t5   9")],
])("accepts %s", (_, source) => {
  expect(maze.parse(source)).toEqual(maze.parse(example));
});

test.each([
  ["stripped rows", "1 3 5\n@\n\n  %\n", ["@    ", "     ", "  %  "]],
  ["rows of spaces at the top and bottom", "1 3 5\n\n     \n@   %\n     \n\n", ["     ", "@   %", "     "]],
])("a level without a border may have %s", (_, source, rows) => {
  expect(tilesOf(source)).toEqual([rows.join("")]);
});

test.each([
  [1, "expected three whole numbers", ""],
  [1, "expected three whole numbers", withLine(1, "2 5")],
  [1, "levels must be from 1 to 10", withLine(1, "11 5 9")],
  [1, "height must be from 1 to 100", withLine(1, "2 0 9")],
  [1, "width must be from 1 to 100", withLine(1, "2 5 101")],
  [4, "the row is 10 wide, but the maze's width is 9", withLine(4, "# #   # ##")],
  [4, "the row is 8 wide", withLine(4, "# #  # #")],
  [6, "level 1 ends after 4 of its 5 rows", withLine(4)],
  [11, "level 2 ends after 4 of its 5 rows", withLine(12)],
  [4, "level 1 ends after 2 of its 3 rows", "1 3 5\n@\n    %\n\n"],
  [6, "the file ends before level 2 of 2", example.split("\n\n")[0]],
  [13, "the file goes on after the last level", `${example}#`],
  [4, 'unknown character "T" in column 2', withLine(4, "#T#   # #")],
  [4, "unknown character U+0009 in column 2", withLine(4, "#\t#   # #")],
  [2, "level 1 has no start", example.replace("@", " ")],
  [2, "level 1 has no ladder", example.replace("^", " ")],
  [8, "level 2 has no instructor", example.replace("%", " ")],
  [4, "level 1 has a second start", withLine(4, "#@#   # #")],
  [5, "level 1 is not the last", example.replace("^", "%")],
  [11, "level 2 is the last", example.replace("%", "^")],
  [5, "level 1 has no way from its start to the ladder", withLine(4, "# # # # #")],
  [11, "level 2 has no way from its start to the instructor", withLine(11, "#   #%# #")],
  [2, "level 1 starts beside the instructor", "1 1 9\n%@"],
  [2, "level 1 has too little room", "1 1 7\n@     %"],
  [2, "level 1 has too little room", "1 1 20\n@  %"],
  [3, "level 1 has too little room", "1 3 5\n   ##\n @  %\n   ##"],
])("refuses at line %i: %s", (line, cause, source) => {
  expect(() => maze.parse(source)).toThrow(BrokenScenario);
  expect(() => maze.parse(source)).toThrow(`line ${line}: ${cause}`);
});

test("any text gives a playable maze or an error on one of its lines", () => {
  const edit = fc.tuple(fc.nat(example.length), fc.nat(2), fc.constantFrom("", ..." #@^%\n\r\t019😀"));
  const damaged = fc
    .array(edit, { maxLength: 4 })
    .map((edits) => edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), example));
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), damaged), (source) => {
      let scenario;
      try {
        scenario = maze.parse(source);
      } catch (error) {
        expect(error).toBeInstanceOf(BrokenScenario);
        expect(source.split(/\r\n|\r|\n/)[error.line - 1]).toBeDefined();
        return;
      }
      const { rows } = maze.view(scenario, maze.setup(scenario, [1, 2, 3, 4], null));
      expect(rows.join("").match(/[*$T]/g).sort().join("")).toBe("$$$*TT");
    }),
    { seed: 5, numRuns: 2000 },
  );
});
