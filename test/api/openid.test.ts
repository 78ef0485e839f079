import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { startHall } from "../support/hall.ts";
import { startOpenId } from "../support/openid.ts";

const provider = await startOpenId();

async function startClub(quirks, settings = {}) {
  const hall = await startHall({ ...provider.settings, GUILDHALL_PUBLIC_URL: "http://127.0.0.1", ...settings });
  hall.app.services.settings.publicUrl = hall.url;
  provider.admit(hall.url, quirks);
  provider.methodsTried.length = 0;
  await hall.admin();
  return hall;
}

/** Goes to the provider and back as a browser would, and returns what follows the `#`. */
async function visit(hall, account) {
  const cookies = new Map();
  let url = new URL("/auth/oidc", hall.url);
  while (url.pathname !== "/signin") {
    const form = url.pathname.startsWith("/interaction/") && { method: "POST", body: new URLSearchParams({ account }) };
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { redirect: "manual", headers, ...form });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split("=")[0], line.split(";")[0]);
    url = new URL(response.headers.get("location"), url);
  }
  return url.hash.slice(1);
}

async function signIn(hall, account) {
  const { token } = await hall.guest.ok(op.FinishSignIn, { input: { ticket: await visit(hall, account) } });
  return new Client(hall, token);
}

const reasonIn = (hall) => hall.logs.find(({ msg }) => msg === "sign-in failed").reason;

test.each([
  ["basic", ["basic", "basic"]],
  ["post", ["basic", "post", "post"]],
])("a provider that holds the client to %s works, and the way is remembered", async (onlyMethod, tried) => {
  const hall = await startClub({ onlyMethod });
  for (const account of ["ada", "bob"]) await signIn(hall, account);
  expect(provider.methodsTried).toEqual(tried);
});

test("an address counts as verified when only UserInfo says so", async () => {
  const ada = await signIn(await startClub({ splitsClaims: true }), "ada");
  expect((await ada.ok(op.GetAccount)).isEmailVerified).toBe(true);
});

test("the log has the provider's description of each refusal, and no secret", async () => {
  const hall = await startClub({ onlyMethod: "basic" }, { GUILDHALL_OIDC_CLIENT_SECRET: "hunter2" });
  expect(await visit(hall, "ada")).toBe("error=failed");
  expect(reasonIn(hall)).toMatch(/invalid_client: client authentication failed.*This client may not use post/);
  expect(JSON.stringify(hall.logs)).not.toContain("hunter2");
});

test("the log names both issuers when they differ", async () => {
  const hall = await startClub({ issuer: `${provider.url}/realm` });
  expect(await visit(hall, "ada")).toBe("error=failed");
  expect(reasonIn(hall)).toContain(`should be ${provider.url}/, but the provider says ${provider.url}/realm`);
});
