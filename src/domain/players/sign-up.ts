import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { idOf, parseInput, withoutUndefined } from "../../common/input.ts";
import { isSameSecret } from "../../common/secrets.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { hasPlayers, lockCommunity } from "./community.ts";
import { hashPassword } from "./passwords.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import { email, name, password, username } from "./player-fields.ts";
import { issueLogin, type Login } from "./tokens.ts";

export const signUpInput = z.strictObject({
  name,
  username,
  email,
  password,
  code: z.string().trim().nullish(),
  showsEmail: z.boolean().default(false),
  timeZone: z.string().nullish(),
  regionId: idOf("Region").nullish(),
});

export async function signUp(scope: Scope, input: z.input<typeof signUpInput>): Promise<Login> {
  const { code, password: chosenPassword, ...profile } = parseInput(signUpInput, input);
  await scope.rateLimits.spend("signUpsFromAddress", scope.address);
  const hash = await hashPassword(chosenPassword);
  const { isExposed, signUpCode } = scope.settings;

  return scope.db.transaction(async (tx) => {
    const { setupCode } = await lockCommunity(tx);
    const isFirst = !(await hasPlayers(tx));
    if (isFirst && isExposed) checkCode(code, setupCode, "the setup code that the server printed at start");
    else if (signUpCode !== null) checkCode(code, signUpCode, "this community's sign-up code");
    if (isFirst) await tx.community.updateMany({ data: { setupCode: null } });

    const data = {
      ...withoutUndefined(profile),
      ...nameColumns(profile),
      timeZone: profile.timeZone ?? scope.settings.timeZone ?? "UTC",
      role: isFirst ? ("ADMIN" as const) : ("MEMBER" as const),
      createdAt: scope.clock(),
    };
    const player = await tx.player.create({ data }).catch(refuseBadProfile);
    await tx.password.create({ data: { playerId: player.id, hash } });
    await recordEvent(tx, scope, "player.signedUp", { player });
    return issueLogin(tx, player, data.createdAt);
  });
}

function checkCode(given: string | null | undefined, expected: string | null, which: string): void {
  if (!given || expected === null || !isSameSecret(given, expected)) throw badInput("code", `must be ${which}`);
}
