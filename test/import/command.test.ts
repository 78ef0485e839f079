import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/import/limits.ts";
import { createDatabase, postgresUrl } from "../support/databases.ts";
import { startHall } from "../support/hall.ts";
import { guildhall } from "../support/process.ts";
import { samplePath, workbook } from "./support.ts";

function writeScratch(name: string, text: string | Buffer) {
  const file = join(inject("workspace").directory, name);
  writeFileSync(file, text);
  return file;
}

test("previews, imports and then knows a mapped file", async () => {
  const env = await createDatabase(inject("workspace"));
  const file = writeScratch("pelit.csv", "Peli;Vuosi\nMühle;1990\nDame;alt\n");
  const run = (...more) => guildhall(["import", file, "--map", "name=Peli", "--map", "year=Vuosi", ...more], env);
  expect((await run("--dry-run")).output).toMatch(/"name":"Mühle".*nothing was stored/s);
  expect(await run()).toEqual({ code: 0, output: expect.stringMatching(/Line 3: year.*\n1 created, 0 already known/) });
  expect((await run()).output).toContain("0 created, 1 already known, 1 skipped.");
});

test("takes each choice as a flag, and suggests those that apply", async () => {
  const env = await createDatabase(inject("workspace"));
  const run = async (...words) => (await guildhall(["import", ...words], env)).output;
  const bare = writeScratch("bare.csv", Buffer.from("7001;\xa3owcy\n", "latin1"));
  const flags = ["--no-header", "--map", "name=2", "--encoding", "windows-1250", "--dry-run"];
  expect(await run(bare, ...flags)).toContain('"name":"Łowcy"');

  const book = writeScratch(
    "book.xlsx",
    await workbook({
      A: [["Name"], ["Go"]],
      B: [
        ["Name", "BGG id"],
        ["Quiet Harbour", 7001],
      ],
    }),
  );
  expect(await run(book, "--sheet", "B")).toMatch(/XLSX, sheet "B".*1 created/s);

  const collection = samplePath("bgg-collection.xml");
  expect(await run(collection, "--dry-run")).toMatch(/BoardGameGeek.*Not read: .*--owned-only.*--fill-unknown/s);
  expect(await run(collection, "--owned-only", "--fill-unknown")).toContain(
    "Rows: 5 (games 2, repeated 1, left out 2, bad 0)\nKnown games completed: 1\n1 created, 1 already known, 2 skipped.",
  );
});

test("names a missing file, and refuses one that is too large", async () => {
  const file = writeScratch("huge.csv", "name\n");
  truncateSync(file, MAX_FILE_BYTES + 1);
  expect(await guildhall(["import", file])).toEqual({ code: 1, output: expect.stringContaining("67108864 bytes") });
  expect(await guildhall(["import", "lost.csv"])).toEqual({ code: 1, output: expect.stringMatching(/^lost.csv can/) });
});

test.skipIf(postgresUrl)("points to the route while a server holds the directory", async () => {
  const { env } = await startHall();
  const result = await guildhall(["import", samplePath("plain.csv")], env);
  expect(result).toEqual({ code: 1, output: expect.stringContaining("POST /import") });
});
