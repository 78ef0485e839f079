import { expect, test } from "vitest";
import { useHall } from "../support/hall.ts";
import { persisted, sendByGet } from "../support/transports.ts";

const hall = useHall();

async function outcome(response) {
  const { errors } = await (await response).json();
  return `${(await response).status} ${errors?.[0].extensions.code ?? "OK"}`;
}
const register = (client, query) => outcome(client.post({ query, extensions: persisted(query) }));
const byHash = (client, query) => outcome(sendByGet(client, { extensions: persisted(query) }));

test("a hash works once its text has been sent, under the guard of whoever sends it", async () => {
  const [ada, query] = [await hall.player(), "{ games { totalCount } }"];
  expect(await byHash(ada, query)).toBe("200 PERSISTED_QUERY_NOT_FOUND");
  expect(await register(ada, query)).toBe("200 OK");
  expect([await byHash(ada, query), await byHash(hall.guest, query)]).toEqual(["200 OK", "200 UNAUTHENTICATED"]);
});

test("a mutation's hash works by POST alone", async () => {
  const [ada, query] = [await hall.player(), "mutation { markNotificationsRead }"];
  await register(ada, query);
  expect(await outcome(ada.post({ extensions: persisted(query) }))).toBe("200 OK");
  expect(await byHash(ada, query)).toBe("405 BAD_REQUEST");
});

test.each(["{ nothing }", "{ me {", "{ games(first: 101) { totalCount } }", `{ me { ${"id ".repeat(400)} } }`])(
  "a refused document is not kept (%#)",
  async (query) => {
    expect(await register(hall.guest, query)).toMatch(/^400/);
    expect(await byHash(hall.guest, query)).toBe("200 PERSISTED_QUERY_NOT_FOUND");
  },
);

test("a wrong hash, version or shape is a bad request, and stores nothing", async () => {
  const [query, other] = ["{ about { name } }", "{ regions { id } }"];
  for (const body of [
    { query, extensions: persisted(other) },
    { query, extensions: { persistedQuery: { ...persisted(query).persistedQuery, version: 2 } } },
    { extensions: { persistedQuery: { version: 1, sha256Hash: { toString: 1 } } } },
  ])
    expect(await outcome(hall.guest.post(body))).toBe("400 BAD_REQUEST");
  for (const text of [query, other]) expect(await byHash(hall.guest, text)).toBe("200 PERSISTED_QUERY_NOT_FOUND");
});

test("the store is bounded in bytes, and drops what has gone unused the longest", async () => {
  const queries = Array.from({ length: 10 }, (_, index) => `{ about { name } } # ${String(index).repeat(1_000_000)}`);
  for (const query of queries) expect(await register(hall.guest, query)).toBe("200 OK");
  expect(await byHash(hall.guest, queries[0])).toBe("200 PERSISTED_QUERY_NOT_FOUND");
  expect(await byHash(hall.guest, queries[9])).toBe("200 OK");
});

test("an event stream stores a text too", async () => {
  const query = "{ regions { name } }";
  await hall.guest.with({ accept: "text/event-stream" }).post({ query, extensions: persisted(query) });
  expect(await byHash(hall.guest, query)).toBe("200 OK");
});
