import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, test } from "vitest";
import { MAX_FILE_BYTES, MAX_ROWS } from "../../src/import/limits.ts";
import { importGames } from "../../src/import/import-games.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, PASSWORD, useHall } from "../support/hall.ts";
import { sample, upload } from "./support.ts";

const hall = useHall();
let admin;
beforeAll(async () => void (admin = await hall.admin()));

const numbered = (count, row) => Array.from({ length: count }, (_, n) => row(n)).join("\n");

/** The status that answers a request whose body never comes. */
async function statusWithoutBody({ token }: Client, length = 1000) {
  const headers = { "content-length": length, ...(token && { authorization: `Bearer ${token}` }) };
  const pending = request(`${hall.url}/import`, { method: "POST", headers }).on("error", () => {});
  pending.flushHeaders();
  const [response] = await once(pending, "response");
  pending.destroy();
  return response.statusCode;
}

test("anyone but an admin who may write is refused before the body is read", async () => {
  const { token } = await admin.ok(op.CreateToken, { name: "Reader", password: PASSWORD, readOnly: true });
  expect(await statusWithoutBody(hall.guest)).toBe(401);
  expect(await statusWithoutBody(await hall.player())).toBe(403);
  expect(await statusWithoutBody(new Client(hall, token))).toBe(403);
});

test("a file over the limit is refused by its length", async () => {
  expect(await statusWithoutBody(admin, MAX_FILE_BYTES + 1)).toBe(413);
});

test("too many rows are refused whole", async () => {
  const reply = await upload(admin, `name\n${numbered(MAX_ROWS + 1, () => "Surplus")}`);
  expect(reply).toMatchObject({ status: 413, errors: [{ message: expect.stringContaining("250000 rows") }] });
});

test.for(["application/json", "text/plain", "application/x-www-form-urlencoded"])("%s is taken as is", async (type) => {
  expect(await upload(admin, "name\nTyped", "dryRun=true", { "content-type": type })).toMatchObject({ created: 1 });
});

test.for(["dryRun=true", "dryrun=true", "dryRun=perhaps", "ownedonly=true", "encoding=klingon"])(
  "?%s stores nothing",
  async (query) => {
    await upload(admin, "name,genre\nPhantom,Phantasm", query);
    expect(await hall.db.game.count({ where: { name: "Phantom" } })).toBe(0);
    expect(await hall.db.genre.count({ where: { name: "Phantasm" } })).toBe(0);
  },
);

test.for([
  ["plain.csv", 3, "011"],
  ["bgg.csv", 3, "River Stones"],
  ["steam.csv", 2, "Orbit Miner™"],
  ["sales.csv", 3, "Pocket Pond"],
  ["playnite.csv", 2, "Paper Tides"],
])("%s creates nothing the second time, even after an edit", async ([file, count, name]) => {
  expect(await upload(admin, sample(file))).toMatchObject({ created: count, known: 0 });
  const { id } = await hall.db.game.findFirstOrThrow({ where: { name } });
  await admin.ok(op.UpdateGame, { id: String(id), input: { name: `${name} Deluxe` } });
  expect(await upload(admin, sample(file))).toMatchObject({ created: 0, known: count });
});

test("a game that a player added is known", async () => {
  await admin.ok(op.CreateGame, game({ name: "Handmade", developer: "Us", year: 2020 }));
  const report = await upload(admin, "name,developer,year\nHANDMADE™,us,2020\nHandmade,Us,2021");
  expect(report).toMatchObject({ created: 1, known: 1 });
});

test("the good rows of a long file are stored, each with its own genres", async () => {
  const rows = numbered(2500, (n) => `Long ${n},Kind ${n % 7};All;ALL,${n === 1200 ? "x" : 2000}`);
  expect(await upload(admin, `name,genres,year\n${rows}`)).toMatchObject({ created: 2499, problems: [{ line: 1202 }] });
  const { nodes } = await admin.ok('{ games(filter: { name: "Long 2499" }) { nodes { genres { name } } } }');
  expect(nodes[0].genres.map(({ name }) => name)).toEqual(["All", "Kind 0"]);
});

test("a failure while storing leaves nothing behind", async () => {
  await hall.db.$executeRaw`ALTER TABLE genres ADD CHECK (name <> 'Cursed')`;
  expect(await upload(admin, "name,genre\nDoomed,Cursed")).toMatchObject({ status: 500 });
  expect(await upload(admin, "name,genre\nDoomed,Blessed")).toMatchObject({ created: 1 });
});

test("a file with no column of names gives its headers in a dry run, and is refused otherwise", async () => {
  const file = "Nr;Peli\n1;Mylly";
  const report = await upload(admin, file, "dryRun=true");
  expect(report).toMatchObject({ status: 200, created: 0, headers: ["Nr", "Peli"], problems: [{ line: 1 }] });
  expect(await upload(admin, file)).toMatchObject({
    status: 400,
    errors: [{ message: expect.stringContaining('"Peli"') }],
  });
  const refused = { status: 400, errors: [{ extensions: { field: "map" } }] };
  expect(await upload(admin, file, "map=name%3DNimi")).toMatchObject(refused);
  expect(await upload(admin, "1;Mylly", "header=false&map=name%3D2")).toMatchObject({ sample: [{ name: "Mylly" }] });
});

test.for(["catalogue", "shelf", "plays", "invitations"])(
  "text that can be read in several ways is not stored into %s",
  async (into) => {
    const file = Buffer.from("Date,Game,Name,Email\n2024-03-14,R\xe8gne,R\xe8gne,rex@example.org", "latin1");
    expect(await upload(admin, file, `into=${into}`)).toMatchObject({
      status: 400,
      errors: [{ message: expect.stringContaining('"Règne" in windows-1252'), extensions: { reason: "UNCLEAR_FILE" } }],
    });
    expect(await upload(admin, file, `into=${into}&encoding=windows-1252`)).toMatchObject({
      status: 200,
      problems: [],
    });
  },
);

test("one import runs at a time", async () => {
  const start = () => importGames(hall.app.services, Buffer.from("name\nTwin"), {});
  const outcomes = await Promise.allSettled([start(), start()]);
  expect(outcomes).toMatchObject([{ value: { created: 1 } }, { reason: { code: "CONFLICT" } }]);
});
