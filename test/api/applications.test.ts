import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { nodeIdOf } from "../../src/common/id.ts";
import { Client, pluck } from "../support/client.ts";
import { newsOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { account, useHall } from "../support/hall.ts";
import { endOfLog } from "../support/log-reader.ts";
import { addGame, ranked } from "../support/plays.ts";
import { codeIn, startSmtp, verifiedPlayers } from "../support/smtp.ts";
import { connect } from "../support/socket.ts";

const smtp = await startSmtp();
const hall = useHall(smtp.settings);
let admin, ada;
beforeAll(async () => {
  [admin, ada] = await verifiedPlayers(hall, 2);
  await hall.db.player.update({ where: { id: Number(admin.id) }, data: { role: "ADMIN" } });
});

const setPolicy = (joinPolicy) => admin.ok(op.UpdateClub, { input: { joinPolicy, signUpCode: "sesame" } });

async function apply(fields = {}) {
  await setPolicy("APPROVAL");
  const { input } = account(fields);
  const { token, player } = await hall.guest.ok(op.SignUp, { input });
  return Object.assign(new Client(hall, token), input, { id: player.id, toJSON: () => ({ id: player.id }) });
}

test.each([
  ["OPEN", "member", "member"],
  ["CODE", "refused", "member"],
  ["APPROVAL", "applicant", "applicant"],
  ["INVITATION", "refused", "refused"],
])(
  "under %s, someone with no code is %s, one with the code %s, and an invitation lets in",
  async (policy, ...wanted) => {
    await setPolicy(policy);
    const standing = async (fields) => {
      const { data } = await hall.guest.send(
        "mutation ($input: SignUpInput!) { signUp(input: $input) { player { awaitsApproval } } }",
        account(fields),
      );
      return data ? (data.signUp.player.awaitsApproval ? "applicant" : "member") : "refused";
    };
    expect([await standing({}), await standing({ code: "sesame" })]).toEqual(wanted);
    await smtp.take(hall);
    const email = `${policy.toLowerCase()}@example.org`;
    await admin.ok(op.Invite, { emails: [email] });
    expect(await standing({ email, code: codeIn((await smtp.take(hall))[0]) })).toBe("member");
    expect((await hall.guest.ok(op.About)).signUpNeedsCode).toBe(wanted[0] === "refused");
  },
);

test("an applicant reaches no route, node or subscription of the club", async () => {
  const [bea, { id }] = [await apply(), await openNight(ada)];
  expect(await bea.outcome(`{ node(nodeId: "${nodeIdOf("Session", id)}") { nodeId } }`)).toBe("FORBIDDEN");
  for (const [method, path] of [
    ["PUT", `/pictures/${nodeIdOf("Player", bea.id)}`],
    ["POST", "/import?into=shelf"],
    ["GET", "/backup"],
  ])
    expect((await bea.fetch(path, { method })).status, path).toBe(403);
  const { errors } = await connect(bea).subscribe("subscription { changeAdded { type } }").next();
  expect(errors[0].extensions.reason).toBe("AWAITS_APPROVAL");
  expect(await bea.outcome(op.UpdateProfile, { input: { name: "Bea" } })).toBe("OK");
  expect(await bea.ok("{ me { sessions { totalCount } plays { totalCount } } }")).toEqual({
    sessions: { totalCount: 0 },
    plays: { totalCount: 0 },
  });
});

test("members neither see nor can name an applicant, until an admin approves", async () => {
  const [cursor, regions] = [await endOfLog(ada), await ada.ok(op.Regions)];
  const bea = await apply({ introduction: "Moss sent me." });
  await bea.ok(op.UpdateProfile, { input: { bio: "Hello" } });
  const sight = async (viewer) => {
    const { data } = await viewer.send(`{
      player(id: ${bea.id}) { id } playerByUsername(username: "${bea.username}") { id } node(nodeId: "${nodeIdOf("Player", bea.id)}") { nodeId }
      byIds: players(filter: { ids: [${bea.id}] }) { totalCount }
      listed: players(filter: { search: "${bea.username}" }) { totalCount }
      waiting: players(filter: { search: "${bea.username}", awaitsApproval: true }) { totalCount }
      leaderboard(first: 100) { nodes { player { id } } }
      changes(after: "${cursor}", types: ["player.*"]) { nodes { type } } }`);
    const { leaderboard, changes, ...rest } = data;
    const found = {
      ...rest,
      leaderboard: leaderboard.nodes.some(({ player }) => player.id === bea.id),
      changes: changes.nodes.length,
    };
    return Object.keys(found).filter((name) => found[name]?.totalCount ?? found[name]);
  };
  expect(await sight(ada)).toEqual([]);
  expect(await sight(admin)).toEqual(["player", "playerByUsername", "node", "byIds", "waiting", "changes"]);
  expect(await ada.ok(op.Regions)).toEqual(regions);

  const { id, dates } = await openSeries(ada, 1);
  const named = { id: dates[0].id, playerId: bea.id };
  const gameId = await addGame(ada);
  const cup = await ada.ok(op.CreateTournament, { input: { sessionId: named.id, gameId, format: "SWISS" } });
  for (const step of [
    [op.AddPlayer, named],
    [op.AddEntrants, { id: cup.id, playerIds: [bea.id] }],
    [op.JoinTable, { id: (await ada.ok(op.OpenTable, dates[0])).id, playerId: bea.id }],
    [op.SetCohost, named],
    [op.SetRegular, { ...named, id, isRegular: true }],
    [op.LogPlay, { input: { gameId, results: ranked(bea) } }],
    [op.Block, bea],
  ])
    expect(await ada.outcome(...step)).toBe("NOT_FOUND");
  await admin.ok(op.Announce);
  expect(await newsOf(bea)).toEqual([]);

  expect(await ada.outcome(op.ReviewApplication, bea)).toBe("FORBIDDEN");
  await admin.ok(op.ReviewApplication, bea);
  expect(await sight(ada)).toEqual(["player", "playerByUsername", "node", "byIds", "listed", "leaderboard", "changes"]);
  expect((await ada.ok(op.Regions))[0].playerCount).toBe(regions[0].playerCount + 1);
  expect(await bea.outcome(op.Join, dates[0])).toBe("OK");
  const introduction = `{ player(id: ${bea.id}) { introduction } }`;
  expect([await ada.ok(introduction), await admin.ok(introduction)]).toEqual([
    { introduction: null },
    { introduction: "Moss sent me." },
  ]);
});

test("admins are told of an applicant, and they of either answer", async () => {
  await Promise.all([smtp.take(hall), newsOf(admin)]);
  const [bea, cy] = [await apply({ name: "Bea" }), await apply({ name: "Cy" })];
  expect(await newsOf(admin)).toEqual(["APPLICATION Bea asks to join.", "APPLICATION Cy asks to join."]);
  const subjects = async () => (await smtp.take(hall)).map(({ recipients, subject }) => `${recipients}: ${subject}`);
  expect(await subjects()).toContain(`${admin.username}@example.org: 2 updates. Cy asks to join.`);

  await admin.ok(op.ReviewApplication, bea);
  await admin.ok(op.ReviewApplication, bea);
  expect(await admin.outcome(op.ReviewApplication, { id: bea.id, approve: false })).toBe("CONFLICT");
  expect(await admin.ok(op.ReviewApplication, { id: cy.id, approve: false })).toBeNull();
  expect(await subjects()).toEqual([
    `${bea.email}: Welcome to Guildhall`,
    `${cy.email}: Your request to join Guildhall`,
  ]);
  expect(await newsOf(bea)).toEqual(["APPROVED Welcome to Guildhall. An admin has approved your account."]);
  expect(await cy.outcome(op.Me)).toBe("UNAUTHENTICATED");
});

test("admins search by address, keep a note that is in `myData`, and download the list", async () => {
  const bea = await apply({ name: "=Bea", email: "Bea.Long@example.net", introduction: "Two\nlines" });
  await admin.ok(op.ReviewApplication, bea);
  expect(await ada.outcome(op.SetAdminNote, { id: bea.id, note: "No" })).toBe("FORBIDDEN");
  await admin.ok(op.SetAdminNote, { id: bea.id, note: 'Owes "dues"' });
  for (const viewer of [ada, bea])
    expect(await viewer.ok(`{ player(id: ${bea.id}) { adminNote } }`)).toEqual({ adminNote: null });
  expect(JSON.parse(await bea.ok("{ myData }")).memberNotes).toMatchObject([{ adminNote: 'Owes "dues"' }]);

  const filter = { email: "bea.long@" };
  expect(pluck(await admin.ok(op.Players, { filter }), "id")).toEqual([bea.id]);
  expect(await ada.outcome(op.Players, { filter })).toBe("FORBIDDEN");
  expect(await ada.outcome("{ membersCsv }")).toBe("FORBIDDEN");
  const rows = parse(await admin.ok("{ membersCsv }"), { columns: true });
  expect(rows).toHaveLength(await hall.db.player.count());
  expect(rows.at(-1)).toEqual({
    Name: "'=Bea",
    Username: bea.username,
    "E-mail": bea.email,
    Verified: "no",
    Role: "member",
    Status: "active",
    Joined: "2027-03-01",
    Introduction: "Two\nlines",
    Note: 'Owes "dues"',
  });
});
