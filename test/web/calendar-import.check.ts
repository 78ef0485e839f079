import { expect, test } from "vitest";
import { samplePath } from "../import/support.ts";
import { button, expectUsable, fill, PHONE, section, sees, useBrowser } from "../support/browser.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();
const open = useBrowser();

test("on a phone, an admin previews a calendar, gives it seats, and finds it known the second time", async () => {
  const page = await open(await hall.admin(), "/admin/import", PHONE);
  const area = section(page, "Import a calendar");
  const chooseFile = () =>
    area.getByLabel("Calendar", { exact: true }).setInputFiles(samplePath("google-calendar.ics"));
  await chooseFile();
  await sees(area, "Google Calendar: 20 new sessions · 2 series · 0 known already · 11 left out");
  await sees(area.getByRole("row", { name: /Spieleabend/ }), "Every week");
  await sees(area, "attendees (1)");
  await expectUsable(page);

  await fill(area, { Seats: "0" });
  await button(area, "Import 20 sessions").click();
  await sees(page, "Seats must be a whole number");
  expect(await hall.db.session.count()).toBe(0);
  await fill(area, { Seats: "8" });
  await button(area, "Import 20 sessions").click();
  await sees(page, "Imported 20 sessions.");
  expect(await hall.db.session.count({ where: { capacity: 8 } })).toBe(20);

  await chooseFile();
  await sees(area, "0 new sessions · 20 known already");
  expect(await button(area, /^Import/).count()).toBe(0);
});
