import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { samplePath, upload, workbook } from "../import/support.ts";
import { button, choose, expectUsable, fill, PHONE, row, section, sees, useBrowser } from "../support/browser.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

const chooseFile = (page: Page, buffer: Buffer) =>
  section(page, "Import games")
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "games", mimeType: "text/plain", buffer });
const cell = (page: Page, name: string) => page.getByRole("cell", { name, exact: true }).waitFor();

test("an admin previews an import, maps a column and stores it", async () => {
  const admin = await hall.admin();
  const page = await open(admin, "/admin/import");
  await chooseFile(page, Buffer.from("Peli;Year;Min players\nCafé International;1989\nBroken;1990;few\n", "latin1"));
  await page.getByLabel("Name column").selectOption("Peli");
  await cell(page, "Café International");
  await sees(page, "Line 3: Fewest players must be");
  await sees(page, "was read as windows-1252");
  await expectUsable(page);
  const stored = async () => (await admin.ok(op.Games, { filter: { name: "cafe" } })).nodes;
  expect(await stored()).toEqual([]);
  await button(page, "Import 1 game").click();
  await sees(page, "Imported 1 game.");

  await page.goto(`/games/${(await stored())[0].id}`);
  await choose(page, "Edit");
  await fill(page, { "Most players": "4" });
  await button(page, "Save").click();
  await sees(page, "up to 4 players");
});

test("on a phone, an admin takes the owned games of a collection and completes those that have no year", async () => {
  const admin = await hall.admin();
  await upload(admin, "objectname,objectid\nQuiet Harbour,7001");
  const page = await open(admin, "/admin/import", PHONE);
  await section(page, "Import games")
    .getByLabel("File", { exact: true })
    .setInputFiles(samplePath("bgg-collection.csv"));
  await sees(page, "BoardGameGeek collection, 5 rows: 3 new games · 1 known already · 1 repeated");
  await page.getByLabel("Only owned games, leaving out 2 rows").check();
  await page.getByLabel("Fill in what is unknown of 1 game").check();
  await button(page, "Import 1 game and complete 1 game").waitFor();
  await expectUsable(page);
  await button(page, "Import 1 game and complete 1 game").click();
  await sees(page, "Imported 1 game and completed 1 game.");
  expect(await hall.db.game.findMany({ where: { name: "Quiet Harbour" } })).toMatchObject([{ year: 2017 }]);
});

test("an admin names the encoding, the sheet, and that there is no header", async () => {
  const page = await open(await hall.admin(), "/admin/import");
  await chooseFile(page, Buffer.from("name\n\xa3owcy\n", "latin1"));
  await sees(page, "£owcy");
  await expectUsable(page);
  await button(row(page, "Łowcy"), "This one").click();
  await cell(page, "Łowcy");
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await cell(page, "£owcy");

  await chooseFile(page, await workbook({ Shelf: [["Name"], ["Go"]], Loans: [[1995, "Senet"]] }));
  await cell(page, "Go");
  await page.getByLabel("Sheet").selectOption("Loans");
  await page.getByLabel("There is no header").check();
  await page.getByLabel("Name column").selectOption("Column 2");
  await page.getByLabel("Year column").selectOption("Column 1");
  await cell(page, "Senet");
  await cell(page, "1995");

  await chooseFile(page, Buffer.from("%PDF-1.7"));
  await sees(page, "This is a PDF");
});
