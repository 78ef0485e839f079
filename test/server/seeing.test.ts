import { once } from "node:events";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { DAY } from "../../src/common/clock.ts";
import { maintenanceFeature } from "../../src/app/maintenance.feature.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { openSession, PASSWORD, startHall, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall({ GUILDHALL_METRICS_TOKEN: "the-metrics-token" });

test("each request is logged with its id, operation and duration, and never with a secret", async () => {
  const ada = await hall.player();
  const query = `mutation { logIn(login: "${ada.username}", password: "${PASSWORD}") { token } }`;
  const response = await ada.post({ query });
  const { token } = (await response.json()).data.logIn;
  const calendar = await ada.ok(op.CreateCalendarUrl);
  for (const url of [calendar, `${calendar}x`, `${hall.url}/graphql?query=${encodeURIComponent(query)}`])
    await fetch(url);
  await once(new WebSocket(calendar), "close");
  await connect(ada).subscribe(op.Join, { id: "0" }).next();

  const line = (fields) => expect.objectContaining({ ...fields, durationMs: expect.any(Number) });
  expect(hall.logs).toContainEqual(
    line({ requestId: response.headers.get("x-request-id"), operation: "logIn", status: 200 }),
  );
  expect(hall.logs).toContainEqual(line({ route: "/calendar/:secret.ics" }));
  expect(hall.logs).toContainEqual(
    line({ route: "websocket", operation: "Join", code: "NOT_FOUND", playerId: Number(ada.id) }),
  );
  for (const secret of [token, ada.token, "horse", calendar.slice(-40, -4)])
    expect(JSON.stringify(hall.logs)).not.toContain(secret);
});

test("metrics need their own token, and do not exist without one", async () => {
  await hall.guest.outcome(op.Games);
  await hall.guest.outcome("{ broken");
  await connect(hall.guest).subscribe("{ broken").next();
  const statusFor = async (client) => (await client.fetch("/metrics")).status;
  expect([await statusFor(hall.guest), await statusFor(await hall.admin())]).toEqual([401, 401]);
  const text = await (await new Client(hall, "the-metrics-token").fetch("/metrics")).text();
  expect(text).toContain('guildhall_errors_total{code="UNAUTHENTICATED"} 1');
  expect(text).toContain('guildhall_errors_total{code="GRAPHQL_PARSE_FAILED"} 2');
  expect(text).toMatch(/guildhall_request_duration_seconds_count{route="\/graphql",status="200"} \d/);
  expect(text).toContain("process_resident_memory_bytes");
  expect(await statusFor((await startHall()).guest)).toBe(404);
});

test("expired tokens and reset codes and old notifications are cleaned up, and named tokens stay", async () => {
  const [admin, ada] = [await hall.admin(), await hall.player()];
  await ada.ok(op.CreateToken, { name: "bot", password: PASSWORD });
  await admin.ok(op.CreatePasswordReset, ada);
  await admin.ok(op.AddPlayer, { id: (await openSession(admin)).id, playerId: ada.id });
  const where = { playerId: Number(ada.id) };
  const countsAfter = async (time) => {
    hall.advance(time);
    await hall.runWorkers([maintenanceFeature]);
    return Promise.all(
      [hall.db.token, hall.db.passwordReset, hall.db.notification].map((table) => table.count({ where })),
    );
  };
  expect([await countsAfter(0), await countsAfter(31 * DAY), await countsAfter(60 * DAY)]).toEqual([
    [2, 1, 1],
    [1, 0, 1],
    [1, 0, 0],
  ]);
});
