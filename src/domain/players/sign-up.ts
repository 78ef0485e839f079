import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { optionalId, parseInput } from "../../common/input.ts";
import { isSameSecret } from "../../common/secrets.ts";
import type { Scope } from "../core/scope.ts";
import { hasPlayers, lockCommunity } from "./community.ts";
import { hashPassword } from "./passwords.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import { email, name, password, username } from "./player-fields.ts";
import { issueLogin, type Login } from "./tokens.ts";

const signUpInput = z.object({
  name,
  username,
  email,
  password,
  code: z.string().trim().nullish(),
  showsEmail: z.boolean().default(false),
  timeZone: z.string().nullish(),
  regionId: optionalId,
});

export async function signUp(scope: Scope, input: z.input<typeof signUpInput>): Promise<Login> {
  const fields = parseInput(signUpInput, input);
  await scope.rateLimits.spend("signUpsFromAddress", scope.address);
  const hash = await hashPassword(fields.password);
  const { isExposed, signUpCode } = scope.settings;

  return scope.db.transaction(async (tx) => {
    const { setupCode } = await lockCommunity(tx);
    const isFirst = !(await hasPlayers(tx));
    if (isFirst && isExposed) checkCode(fields.code, setupCode, "the setup code that the server printed at start");
    else if (signUpCode !== null) checkCode(fields.code, signUpCode, "this community's sign-up code");
    if (isFirst) await tx.community.updateMany({ data: { setupCode: null } });

    const data = {
      ...nameColumns(fields),
      showsEmail: fields.showsEmail,
      timeZone: fields.timeZone ?? "UTC",
      regionId: fields.regionId ?? null,
      role: isFirst ? ("ADMIN" as const) : ("MEMBER" as const),
      createdAt: scope.clock(),
    };
    const player = await tx.player.create({ data }).catch(refuseBadProfile);
    await tx.password.create({ data: { playerId: player.id, hash } });
    return issueLogin(tx, player, data.createdAt);
  });
}

function checkCode(given: string | null | undefined, expected: string | null, which: string): void {
  if (!given || expected === null || !isSameSecret(given, expected)) throw badInput("code", `must be ${which}`);
}
