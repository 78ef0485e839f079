import { expect, test } from "vitest";
import { API_BUDGETS } from "../../src/domain/core/rate-limits.ts";
import { PLAYER_BUDGETS } from "../../src/domain/players/player-budgets.ts";
import { addressSender } from "../../src/domain/core/scope.ts";
import { tally } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall({ GUILDHALL_RATE_LIMIT: "on", GUILDHALL_TRUST_PROXY: "true" });
const at = (network) => hall.guest.with({ "x-forwarded-for": network });
const logIn = (client, { username }, password = PASSWORD) => client.outcome(op.LogIn, { login: username, password });
const BUDGETS = { ...API_BUDGETS, ...PLAYER_BUDGETS };
const exhaust = (budget, key) =>
  hall.app.services.rateLimits.spend(BUDGETS[budget], key, BUDGETS[budget].points).catch(() => {});

async function guess(count, client, victim) {
  const outcomes = [];
  while (outcomes.length < count) outcomes.push(await logIn(client, victim(outcomes.length), "a guess"));
  return tally(outcomes);
}

async function cookieOf(member) {
  const response = await member.with({ origin: hall.url }).post({ query: "{ me { id } }" });
  expect(response.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax$/);
  return response.headers.get("set-cookie").split(";")[0];
}

test("a stranger's hundred guesses leave the others on that network their logins, and the stranger fewer tries", async () => {
  const [wifi, [ada, bob]] = [at("192.0.2.1"), await hall.players(2)];
  expect(await guess(105, wifi, (n) => ({ username: `nobody${n}` }))).toEqual({ UNAUTHENTICATED: 105 });
  expect([await logIn(wifi, ada, "a slip"), await logIn(wifi, ada)]).toEqual(["UNAUTHENTICATED", "OK"]);
  expect(await guess(4, wifi, () => bob)).toEqual({ UNAUTHENTICATED: 2, RATE_LIMITED: 2 });
});

test("a member's own browser logs in although a stranger has used up all that the network and the account have", async () => {
  const [network, ada] = ["192.0.2.2", await hall.player()];
  const cookie = await cookieOf(ada);
  await hall.restart();
  await guess(11, at(network), () => ada);
  await exhaust("passwordsForAccount", `login ${ada.username}`);
  await exhaust("wrongLoginsFromAddress", network);
  for (const budget of ["requests", "documents"]) await exhaust(budget, addressSender(network));
  const forged = cookie.replace(/\.[\w-]+$/, `.${"a".repeat(43)}`);
  expect([await logIn(at(network), ada), await logIn(at(network).with({ cookie: forged }), ada)]).toEqual([
    "RATE_LIMITED",
    "RATE_LIMITED",
  ]);
  const browser = at(network).with({ cookie });
  expect([await logIn(browser, ada), await browser.ok(op.Me)]).toEqual(["OK", null]);
  expect(await guess(11, browser, () => ada)).toEqual({ UNAUTHENTICATED: 10, RATE_LIMITED: 1 });
});

test("a known browser gains no guesses at other accounts, and no sign-ups", async () => {
  const [network, [pest, victim]] = ["192.0.2.3", await hall.players(2)];
  const browser = at(network).with({ cookie: await cookieOf(pest) });
  await guess(10, at(network), () => victim);
  await exhaust("signUpsFromAddress", network);
  expect([await logIn(browser, victim), await browser.outcome(op.SignUp, account())]).toEqual([
    "RATE_LIMITED",
    "RATE_LIMITED",
  ]);
});
