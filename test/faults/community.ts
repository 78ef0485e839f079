import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account } from "../support/hall.ts";
import { serve } from "../support/process.ts";

export const NO_RATE_LIMIT = { GUILDHALL_RATE_LIMIT: "off" };

export const serveTwice = (env) => Promise.all([serve(env), serve(env)]);

export function kill({ child, exit }) {
  child.kill("SIGKILL");
  return exit;
}

/** The first on a database is its admin. */
export async function signUp(server, code?: string) {
  const { token, player } = await new Client(server).ok(op.SignUp, account({ code }));
  return Object.assign(new Client(server, token), { id: player.id, username: player.username });
}

export const signUpMany = (server, count) => Promise.all(Array.from({ length: count }, () => signUp(server)));

export const via = (server, player) => new Client(server, player.token);

export const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;
