import { createConnection } from "node:net";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { serverAudits } from "graphql-http";
import { expect, test } from "vitest";
import { VERSION } from "../../src/common/package.ts";
import { Client, textOf } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, useHall } from "../support/hall.ts";

const hall = useHall({
  GUILDHALL_NAME: "The Club",
  GUILDHALL_CONTACT_EMAIL: "hi@example.org",
  GUILDHALL_LINKS: "Map=https://example.org/?at=1,2&z=3, House rules = https://example.org/rules",
  GUILDHALL_CORS_ORIGINS: "https://app.example.org/",
});

const audits = serverAudits({ url: () => `${hall.url}/graphql` }).filter(({ name }) => name.startsWith("MUST"));

test.each(audits)("GraphQL over HTTP: $name", async ({ fn }) => {
  expect(await fn()).toMatchObject({ status: "ok" });
});

test("`about` gives the operator's settings", async () => {
  expect(await hall.guest.ok(op.About)).toEqual({
    name: "The Club",
    version: VERSION,
    contactEmail: "hi@example.org",
    signUpNeedsCode: false,
    links: [
      { label: "Map", url: "https://example.org/?at=1,2&z=3" },
      { label: "House rules", url: "https://example.org/rules" },
    ],
  });
});

test.each([
  ["/healthz", 200],
  ["/readyz", 200],
  ["/graphql?query={about{name}}", 200],
  ["/graphql?query=mutation{logOut}", 405],
  ["/assets/%2e%2e/%2e%2e/cli/main.js", 404],
])("GET %s is %i", async (path, status) => expect((await hall.guest.fetch(path)).status).toBe(status));

test.each([
  ["application/json", "{", 400],
  ["application/json", "[]", 400],
  ["text/plain", '{"query":"mutation { logOut }"}', 400],
  ["application/x-www-form-urlencoded", "query={me{id}}", 415],
])("a %s body of %s is refused in GraphQL's shape", async (type, body, status) => {
  const response = await hall.guest.fetch("/graphql", { method: "POST", headers: { "content-type": type }, body });
  expect([response.status, (await response.json()).errors[0].extensions]).toEqual([status, { code: "BAD_REQUEST" }]);
});

test("only the listed origins may call from a browser", async () => {
  const allowed = async (origin) => {
    const headers = {
      origin,
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization",
    };
    return (await hall.guest.fetch("/graphql", { method: "OPTIONS", headers })).headers.get(
      "access-control-allow-origin",
    );
  };
  expect([await allowed("https://app.example.org"), await allowed("https://other.example.org")]).toEqual([
    "https://app.example.org",
    null,
  ]);
});

test("the playground and all that it links to come from this server", async () => {
  const page = await (await hall.guest.fetch("/playground")).text();
  const links = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
  expect(links.length).toBeGreaterThan(1);
  for (const link of links)
    expect([link[0], (await hall.guest.fetch(link, { method: "HEAD" })).status]).toEqual(["/", 200]);
});

test("a request that offers an upgrade to h2c is answered as any other", async () => {
  const headers = { connection: "Upgrade", upgrade: "h2c", "content-type": "application/json" };
  const pending = request(`${hall.url}/graphql`, { method: "POST", headers, agent: false });
  const [response] = await once(pending.end('{"query":"{ __typename }"}'), "response");
  expect((await json(response)).data).toEqual({ __typename: "Query" });
});

test("a mutation whose reply would not be accepted does not run", async () => {
  const { token } = await hall.player();
  const statusWith = async (accept) => {
    const body = { query: textOf(op.CreateGame), variables: game({ name: accept }) };
    const { status } = await new Client(hall, token, { accept }).post(body);
    return [status, await hall.db.game.count({ where: { name: accept } })];
  };
  for (const accept of ["text/html", "application/json;q=0", "multipart/mixed", "application/json;charset=latin1"])
    expect(await statusWith(accept), accept).toEqual([406, 0]);
  for (const accept of ["text/html, */*;q=0.1", "application/graphql-response+json", "application/json;charset=UTF-8"])
    expect(await statusWith(accept), accept).toEqual([200, 1]);
});

test("a body for an unknown route is not read", async () => {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: "{" };
  expect((await hall.guest.fetch("/nothing", options)).status).toBe(404);
});

test("an idle connection is kept for longer than Caddy's two minutes", async () => {
  expect((await hall.guest.fetch("/healthz")).headers.get("keep-alive")).toBe("timeout=180");
});

test.each([
  ["HTTP/1.0", 200],
  ["HTTP/1.1\r\nHost: [\r\nConnection: close", 400],
])("a request by %j, with no usable host, gets %i", async (ending, status) => {
  const socket = createConnection(Number(new URL(hall.url).port), "127.0.0.1");
  socket.write(`GET /graphql?query={__typename} ${ending}\r\n\r\n`);
  expect(String(await socket.toArray())).toContain(`HTTP/1.1 ${status}`);
});
