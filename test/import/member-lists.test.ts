import { beforeAll, expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { account, useHall } from "../support/hall.ts";
import { upload, workbook } from "./support.ts";

const hall = useHall();
let admin;
beforeAll(async () => void (admin = await hall.admin()));

const invite = (file, query = "") => upload(admin, file, `into=invitations&${query}`);
const OTTO = { name: "Otto Berg", email: "otto@example.org" };

test("a member list invites each newcomer once, and the sign-up form knows their name", async () => {
  const member = await hall.player();
  await admin.ok('mutation { invitePlayers(emails: ["pia@example.org"]) { id } }');
  const file = `Our members\nName,E-mail,Phone\nOtto Berg,otto@example.org,1\nPia,PIA@example.org,\nIn,${member.username}@example.org,
    Ottilie,otto@example.org,\nUlf,,\nEva,eva at home,`;
  const counts = {
    rows: 6,
    created: 1,
    known: 2,
    merged: 1,
    skipped: 1,
    problems: [{ line: 8 }],
    unreadHeaders: ["Phone"],
  };
  expect(await invite(file, "dryRun=true")).toMatchObject({ ...counts, invitations: [] });
  expect(await hall.db.invitation.count()).toBe(1);
  const { invitations, warnings, ...report } = await invite(file);
  expect([report, invitations]).toMatchObject([counts, [OTTO]]);
  expect(warnings).toEqual([expect.stringContaining("share an address"), expect.stringContaining('"Ulf"')]);
  expect(await admin.ok("{ invitations { nodes { name } } }")).toEqual({
    nodes: [{ name: "Otto Berg" }, { name: "Pia" }],
  });

  const code = new URL(invitations[0].url).hash.slice(1);
  expect(await hall.guest.ok(`{ invitedName(code: "${code}") }`)).toBe("Otto Berg");
  expect(await invite(file)).toMatchObject({ created: 0, known: 3 });
  await hall.guest.ok(op.SignUp, account({ ...OTTO, code }));
  expect(await hall.guest.ok(`{ invitedName(code: "${code}") }`)).toBeNull();
  expect(await invite(file)).toMatchObject({ created: 0, known: 3 });
  expect((await upload(member, file, "into=invitations")).status).toBe(403);
});

test.for([
  "First name,Last name,Email Address\nOtto,Berg,otto@example.org",
  "Prénom;Nom;Courriel\nOtto;Berg;otto@example.org",
  "Name,Given Name,Family Name,E-mail 1 - Value\nOtto Berg,Otto,Berg,otto@example.org",
  "Mail\nOtto Berg <otto@example.org>",
  "Address,Email,Member\n1 High Street,otto@example.org,Otto Berg",
])("%j gives the whole name", async (file) => expect((await invite(file, "dryRun=true")).sample).toEqual([OTTO]));

test("a first name is kept although the last one begins with it", async () => {
  expect((await invite("Name,Vorname,Mail\nJansen,Jan,jan@example.org", "dryRun=true")).sample).toMatchObject([
    { name: "Jan Jansen" },
  ]);
});

test("a workbook with no header is mapped by number, and is refused otherwise", async () => {
  const file = () => workbook({ Members: [["Otto Berg", "otto@example.org"]] });
  expect(await invite(await file())).toMatchObject({
    status: 400,
    errors: [{ message: expect.stringContaining('"Otto Berg"') }],
  });
  expect((await invite(await file(), "dryRun=true&header=false&map=name%3D1&map=email%3D2")).sample).toEqual([OTTO]);
});

test("a list has a limit, and a long one is stored whole", async () => {
  const list = (length) => `Email\n${Array.from({ length }, (_, n) => `m${n}@example.org`).join("\n")}`;
  expect((await invite(list(5001))).status).toBe(413);
  expect(await invite(list(60))).toMatchObject({ created: 60 });
});
