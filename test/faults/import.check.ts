import { expect, test, vi } from "vitest";
import { requireNoRunningImport } from "../../src/import/import-games.ts";
import { upload, withSheetXml } from "../import/support.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();

test("a workbook that would fill the memory is refused, and the server answers meanwhile", async () => {
  const admin = await hall.admin();
  const file = await withSheetXml((xml) => xml.replace("</sheetData>", '<row r="99999999"/></sheetData>'));
  let reply;
  const sending = upload(admin, file).then((answer) => (reply = answer));
  await vi.waitFor(() => expect(() => requireNoRunningImport(hall.app.services)).toThrow(), 20_000);
  expect((await hall.guest.fetch("/readyz")).status).toBe(200);
  expect(reply).toBeUndefined();
  await sending;
  expect(reply).toMatchObject({ status: 413, errors: [{ message: expect.stringContaining("MB of memory") }] });
  expect(await upload(admin, "name\nGo")).toMatchObject({ created: 1 });
});
