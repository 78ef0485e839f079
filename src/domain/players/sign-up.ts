import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { clearable, idOf, paragraphs, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Invitation } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { clubSettingsOf, type ClubSettings } from "../core/club-settings.ts";
import type { Player } from "../core/player.ts";
import { actAs, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inRequestTransaction } from "../core/transactions.ts";
import { emailKeyFor } from "./address-owner.ts";
import { hasPlayers, isCode, lockCommunity, requireSetupCode } from "./community.ts";
import { findEmailCode } from "./email-codes.ts";
import { refuseLookAlike } from "./look-alikes.ts";
import { isSameInbox, markEmailVerified } from "./mailbox.ts";
import { hashPassword } from "./passwords.ts";
import { PLAYER_BUDGETS } from "./player-budgets.ts";
import { nameColumns, refuseBadProfile } from "./player-columns.ts";
import { email, name, password, username } from "./player-fields.ts";
import { issueLogin, type Login } from "./tokens.ts";
import type { Visitor } from "./visitor.ts";

export const newPlayer = z.strictObject({
  username,
  name,
  email,
  code: z.string().trim().nullish(),
  introduction: clearable(paragraphs(2000)),
  showsEmail: z.boolean().default(false),
  timeZone: z.string().nullish(),
  regionId: idOf("Region").nullish(),
});

type NewPlayer = z.output<typeof newPlayer>;

export const signUpInput = newPlayer.extend({ password });

/** Returns null for a code that is no live invitation's. */
export async function invitationByCode(
  tx: Transaction,
  code: string | null | undefined,
  now: Date,
): Promise<Invitation | null> {
  const id = code ? (await findEmailCode(tx, "INVITE", code, now))?.invitationId : null;
  return id ? tx.invitation.findUnique({ where: { id } }) : null;
}

export async function findInvited({ db, clock }: Scope, code: string, field: "email" | "name"): Promise<string | null> {
  return (await invitationByCode(db.client, code, clock()))?.[field] ?? null;
}

/** Refuses someone who may not sign up, and returns whether they must wait for an admin's answer. */
function needsApproval(
  { joinPolicy, signUpCode }: ClubSettings,
  { code, email }: Pick<NewPlayer, "code" | "email">,
  invited: string | null,
): boolean {
  if (joinPolicy === "OPEN" || (joinPolicy === "CODE" && isCode(code, signUpCode))) return false;
  if (invited !== null) {
    if (isSameInbox(invited, email)) return false;
    throw badInput("code", "is an invitation for another e-mail address", "WRONG_CODE");
  }
  if (joinPolicy === "APPROVAL") return true;
  const other = joinPolicy === "CODE" ? "this community's sign-up code, or " : "";
  throw badInput("code", `must be ${other}an invitation that is still open`, "WRONG_CODE");
}

async function onlyRegionId(tx: Transaction): Promise<number | null> {
  const [first, second] = await tx.region.findMany({ take: 2 });
  return second ? null : (first?.id ?? null);
}

/** Every way of signing up passes through here. `provenEmail` is an address that a sign-in provider vouches for. */
export async function createPlayer(
  tx: Transaction,
  services: Services,
  visitor: Visitor,
  { code, introduction, ...profile }: NewPlayer,
  provenEmail: string | null = null,
): Promise<Player> {
  const community = await lockCommunity(tx);
  const club = clubSettingsOf(services.settings.locked, community.settings);
  const isFirst = !(await hasPlayers(tx));
  const invited = (await invitationByCode(tx, code, services.clock()))?.email ?? null;
  if (isFirst) requireSetupCode(services, visitor, community, code);
  const hasSetupCode = isFirst && isCode(code, community.setupCode);
  const awaitsApproval = !hasSetupCode && needsApproval(club, { code, email: profile.email }, invited);
  if (isFirst) await tx.community.updateMany({ data: { setupCode: null } });

  await refuseLookAlike(tx, profile.username);
  const isProven = [invited, provenEmail].some((proven) => proven !== null && isSameInbox(proven, profile.email));
  const names = nameColumns(profile);
  const data = {
    ...withoutUndefined(profile),
    ...names,
    emailKey: isProven ? null : await emailKeyFor(tx, services, profile),
    regionId: profile.regionId ?? (await onlyRegionId(tx)),
    timeZone: profile.timeZone ?? club.timeZone ?? "UTC",
    awaitsApproval,
    ...(introduction && { notes: { create: { introduction } } }),
    role: isFirst ? ("ADMIN" as const) : ("MEMBER" as const),
    createdAt: services.clock(),
  };
  const player = await tx.player.create({ data }).catch(refuseBadProfile);
  if (isProven) await markEmailVerified(tx, services, player.id);
  else if (!services.mailer) await tx.invitation.deleteMany({ where: { emailKey: names.emailKey } });
  actAs(tx, player);
  await recordEvent(tx, services, "player.signedUp", { player });
  return player;
}

export async function signUp(scope: Scope, visitor: Visitor, input: z.input<typeof signUpInput>): Promise<Login> {
  const { password: chosenPassword, ...fields } = parseInput(signUpInput, input);
  await scope.rateLimits.spend(PLAYER_BUDGETS.signUpsFromAddress, visitor.network);
  const hash = await hashPassword(chosenPassword);
  return inRequestTransaction(scope, async (tx) => {
    const player = await createPlayer(tx, scope, visitor, fields);
    await tx.password.create({ data: { playerId: player.id, hash } });
    return issueLogin(tx, player, player.createdAt);
  });
}
