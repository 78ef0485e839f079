import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { DAY } from "../../src/common/clock.ts";
import { Client } from "../support/client.ts";
import { kindsOf, openNight, openSeries } from "../support/club.ts";
import { postgresUrl } from "../support/databases.ts";
import { account, PASSWORD, postQuest, startHall } from "../support/hall.ts";
import { blankPicture } from "../support/pictures.ts";
import { addGame, logPlay, ranked } from "../support/plays.ts";
import { startSmtp } from "../support/smtp.ts";

const smtp = await startSmtp();

const SETTINGS = {
  name: "The Boardroom",
  description: "We *play*.",
  rules: "Be kind.",
  timeZone: "Europe/Oslo",
  contactEmail: "hello@example.org",
  links: [{ label: "Chat", url: "https://example.org/chat" }],
  joinPolicy: "CODE",
  hasPublicSchedule: true,
  hiddenParts: ["ARCADE"],
};

test("settings are stored, take effect at once, and outlast a restart", async () => {
  const hall = await startHall({ ...smtp.settings, GUILDHALL_MAIL_FROM: "club@example.org" });
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const { id } = await openNight(ada, { title: "Quiz" });
  const input = { ...SETTINGS, signUpCode: "sesame", questRewards: [1, 2, 3, 4, 5] };
  expect(await ada.outcome(op.UpdateClub, { input })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.GetClub)).toBe("FORBIDDEN");
  const saved = await admin.ok(op.UpdateClub, { input });
  expect(saved).toMatchObject({ about: SETTINGS, signUpCode: "sesame", lockedFields: [] });

  expect(await hall.guest.outcome(op.SignUp, account())).toBe("BAD_USER_INPUT code");
  const { token } = await hall.guest.ok(op.SignUp, account({ code: "sesame" }));
  expect(await new Client(hall, token).ok("{ me { timeZone } }")).toEqual({ timeZone: "Europe/Oslo" });
  expect((await smtp.take(hall))[0].from.value).toEqual([{ name: "The Boardroom", address: "club@example.org" }]);
  expect((await postQuest(ada)).reward).toBe(1);
  expect(await (await hall.guest.fetch(`/sessions/${id}`)).text()).toContain('content="The Boardroom"');
  expect((await (await hall.guest.fetch("/manifest.webmanifest")).json()).name).toBe("The Boardroom");
  const headers = { origin: "https://elsewhere.example", "access-control-request-method": "GET" };
  expect((await hall.guest.fetch("/graphql", { method: "OPTIONS", headers })).status).toBe(204);

  await hall.restart();
  expect(await admin.ok(op.GetClub)).toEqual(saved);
  const { about } = await admin.ok(op.UpdateClub, { input: { rules: null, contactEmail: "" } });
  expect(about).toMatchObject({ ...SETTINGS, rules: null, contactEmail: null });
});

test.runIf(postgresUrl)("another server follows a change with no request of its own", async () => {
  const hall = await startHall();
  const [admin, twin] = [await hall.admin(), await hall.twin()];
  await admin.ok(op.UpdateClub, { input: { name: "Renamed", joinPolicy: "INVITATION" } });
  expect(await twin.guest.outcome(op.SignUp, account())).toBe("BAD_USER_INPUT code");
  await expect.poll(async () => (await twin.guest.ok(op.About)).name).toBe("Renamed");
});

test("a variable that is set wins and is locked, and what was stored comes back without it", async () => {
  const hall = await startHall();
  const admin = await hall.admin();
  await admin.ok(op.UpdateClub, { input: { name: "Stored", hasPublicSchedule: true } });
  const stored = hall.env;
  hall.env = { ...stored, GUILDHALL_NAME: "Fixed", GUILDHALL_PUBLIC_SCHEDULE: "off", GUILDHALL_SIGNUP_CODE: "sesame" };
  await hall.restart();
  expect(await admin.ok(op.UpdateClub, { input: { name: "Fixed", rules: "None." } })).toMatchObject({
    about: { name: "Fixed", hasPublicSchedule: false, joinPolicy: "CODE", rules: "None." },
    lockedFields: ["name", "joinPolicy", "signUpCode", "hasPublicSchedule"],
  });
  expect(await admin.outcome(op.UpdateClub, { input: { joinPolicy: "OPEN" } })).toBe("BAD_USER_INPUT joinPolicy");
  hall.env = stored;
  await hall.restart();
  expect((await admin.ok(op.GetClub)).about).toMatchObject({
    name: "Stored",
    hasPublicSchedule: true,
    joinPolicy: "OPEN",
  });
});

test("bad settings are refused by their field", async () => {
  const admin = await (await startHall()).admin();
  for (const [field, input] of [
    ["name", { name: " " }],
    ["name", { name: null }],
    ["contactEmail", { contactEmail: "nobody" }],
    ["url", { links: [{ label: "Run", url: "javascript:alert(1)" }] }],
    ["signUpCode", { joinPolicy: "CODE" }],
    ["questRewards", { questRewards: [1] }],
  ])
    expect(await admin.outcome(op.UpdateClub, { input })).toBe(`BAD_USER_INPUT ${field}`);
  expect((await admin.ok(op.GetClub)).about.chosenFields).toEqual([]);
});

test("only an admin sets the logo, which guests see, and a square one is the app's icon", async () => {
  const hall = await startHall();
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const upload = async (client, side) =>
    (await client.fetch("/pictures/club", { method: "PUT", body: await blankPicture(side, 400).png().toBuffer() }))
      .status;
  const icons = async () => (await (await hall.guest.fetch("/manifest.webmanifest")).json()).icons;
  expect([await upload(ada, 400), await upload(admin, 900)]).toEqual([403, 200]);
  expect(await icons()).toHaveLength(4);
  await upload(admin, 400);
  const { logo } = await hall.guest.ok("{ about { logo { url(size: LARGE) } } }");
  expect((await fetch(logo.url)).status).toBe(200);
  expect(await icons()).toEqual([{ src: new URL(logo.url).pathname, sizes: "400x400", type: "image/webp" }]);
  expect(await admin.ok('mutation { removePicture(nodeId: "club") }')).toBe(true);
  expect((await fetch(logo.url)).status).toBe(404);
});

test("a hidden part sends and lists no notifications, and its API goes on working", async () => {
  const hall = await startHall();
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const play = { gameId: await addGame(admin), results: ranked(admin, ada) };
  await logPlay(admin, play);
  await admin.ok(op.UpdateClub, { input: { hiddenParts: ["PLAYS", "QUESTS"] } });
  await logPlay(admin, play);
  await admin.ok(op.Take, await postQuest(ada));
  expect(await kindsOf(ada)).toEqual([]);
  await admin.ok(op.UpdateClub, { input: { hiddenParts: [] } });
  expect(await kindsOf(ada)).toEqual(["PLAY_LOGGED"]);
  expect((await ada.ok(op.Plays)).nodes).toHaveLength(2);
});

test("outsiders see a place and a description only where a host shows them, and never of a private session", async () => {
  const hall = await startHall({ GUILDHALL_PUBLIC_SCHEDULE: "on" });
  const ada = await hall.player();
  const details = { location: "The Crown", description: "Upstairs" };
  const hidden = await openNight(ada, { location: "My home", description: "Ring twice" });
  const { id, dates } = await openSeries(ada, 1, {
    ...details,
    showsDetailsPublicly: true,
    startsAt: hall.in(3 * DAY),
  });
  await ada.ok(op.Extend, { id, count: 1 });
  expect((await hall.guest.ok("{ schedule { nodes { location description } } }")).nodes).toEqual([
    { location: null, description: null },
    details,
    details,
  ]);
  const text = async (path) => (await hall.guest.fetch(path)).text();
  for (const path of ["/calendar.ics", `/sessions/${dates[0].id}`]) expect(await text(path)).toContain("The Crown");
  for (const path of ["/calendar.ics", `/sessions/${hidden.id}`]) expect(await text(path)).not.toMatch(/My home|Ring/);

  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { visibility: "PRIVATE" } });
  const { inviteCode } = await ada.ok(op.InviteCode, dates[0]);
  expect(await hall.guest.ok(`{ listingByInvite(inviteCode: "${inviteCode}") { location } }`)).toEqual({
    location: null,
  });
});

test("the admins' log has what admins did, and not what they do as players", async () => {
  const hall = await startHall();
  const [admin, ada] = [await hall.admin(), await hall.player()];
  const session = await openNight(ada);
  await admin.ok(op.Join, session);
  await admin.ok(op.UpdateClub, { input: { name: "New" } });
  await admin.ok(op.Cancel, session);
  await admin.ok(op.SetAdminNote, { id: ada.id, note: "Loud" });
  await admin.ok(op.Invite, { emails: ["new@example.org"] });
  await admin.ok(op.CreatePasswordReset, ada);
  await (await admin.fetch("/backup")).arrayBuffer();
  const { nodes } = await admin.ok(op.AdminLog);
  expect(nodes.map(({ type }) => type).reverse()).toEqual([
    "club.changed",
    "session.cancelled",
    "player.noteChanged",
    "invitations.sent",
    "passwordReset.issued",
    "backup.downloaded",
  ]);
  expect(await ada.outcome(op.AdminLog)).toBe("FORBIDDEN");
  const seen = (await ada.ok("{ changes { nodes { type } } }")).nodes.map(({ type }) => type);
  expect(seen).toEqual(["session.created", "seat.joined", "session.cancelled"]);

  await admin.ok(op.SetRole, { id: ada.id, role: "ADMIN" });
  await admin.ok(op.DeleteAccount, { password: PASSWORD });
  expect((await ada.ok(op.AdminLog)).nodes.at(-1)).toMatchObject({ type: "club.changed", actor: null });
});
