import { z } from "zod";
import { DAY, plus } from "../../common/clock.ts";
import { badInput, conflict, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { filled, line, parseInput } from "../../common/input.ts";
import { digest, randomSecret } from "../../common/secrets.ts";
import type { Prisma, Token } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Caller, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { inConfirmedTransaction } from "./confirm.ts";
import { tokenById } from "./players.loaders.ts";

export type { Token };

export const LOGIN_LIFETIME = 30 * DAY;
const MAX_LOGINS = 100;
const MAX_NAMED_TOKENS = 100;

/** Tells a player's open subscriptions to check their token again. The key is the player's id. */
export const accessChanges = new Channel<null>("access");

export interface Login {
  secret: string;
  caller: Caller;
}

async function issueToken(
  tx: Transaction,
  player: Player,
  fields: Omit<Token, "id" | "hash" | "playerId" | "lastUsedAt">,
): Promise<Login> {
  // The prefix lets people and secret scanners recognise a leaked token.
  const secret = `guildhall_${randomSecret()}`;
  const token = await tx.token.create({ data: { ...fields, playerId: player.id, hash: digest(secret) } });
  return { secret, caller: { player, token } };
}

/** When the player has too many logins, the one that has gone unused the longest is revoked. */
export async function issueLogin(tx: Transaction, player: Player, now: Date, identityId?: number): Promise<Login> {
  const surplus = await tx.token.findMany({
    where: { playerId: player.id, name: null },
    orderBy: [{ expiresAt: "desc" }, { id: "desc" }],
    skip: MAX_LOGINS - 1,
  });
  if (surplus.length > 0) await revokeTokens(tx, { playerId: player.id, id: { in: surplus.map(({ id }) => id) } });
  return issueToken(tx, player, {
    name: null,
    isReadOnly: false,
    identityIds: identityId === undefined ? [] : [identityId],
    createdAt: now,
    expiresAt: plus(now, LOGIN_LIFETIME),
  });
}

const namedToken = z.strictObject({
  name: filled(line(100)),
  password: z.string().nullish(),
  readOnly: z.boolean(),
  expiresAt: z.date().nullish(),
});

export function createToken(scope: Scope, input: z.input<typeof namedToken>): Promise<Login> {
  const { name, password, readOnly, expiresAt = null } = parseInput(namedToken, input);
  if (expiresAt && expiresAt <= scope.clock()) throw badInput("expiresAt", "must be in the future", "IN_THE_PAST");
  return inConfirmedTransaction(scope, { field: "password", password }, async (tx, actor) => {
    await tx.token.deleteMany({ where: { playerId: actor.id, expiresAt: { lte: scope.clock() } } });
    if ((await tx.token.count({ where: { playerId: actor.id, name: { not: null } } })) >= MAX_NAMED_TOKENS) {
      throw conflict("LIMIT_REACHED", `You have ${MAX_NAMED_TOKENS} named tokens. Revoke one first.`);
    }
    const fields = { name, isReadOnly: readOnly, identityIds: [], createdAt: scope.clock(), expiresAt };
    await recordEvent(tx, scope, "token.created", { name });
    return issueToken(tx, actor, fields);
  });
}

export function isLive({ expiresAt }: Token, now: Date): boolean {
  return expiresAt === null || expiresAt > now;
}

export async function listTokens(scope: Scope): Promise<Token[]> {
  const tokens = await scope.db.client.token.findMany({
    where: { playerId: actorOf(scope).id },
    orderBy: { id: "asc" },
  });
  return tokens.filter((token) => isLive(token, scope.clock()));
}

export async function ownToken(scope: Scope, id: number): Promise<Token | null> {
  const token = await tokenById(scope, id);
  return token?.playerId === actorOf(scope).id && isLive(token, scope.clock()) ? token : null;
}

export function isCurrentToken(scope: Scope, token: Token): boolean {
  return scope.caller?.token?.id === token.id;
}

/** Returns how many tokens were revoked. */
export async function revokeTokens(
  tx: Transaction,
  where: Prisma.TokenWhereInput & { playerId: number },
): Promise<number> {
  accessChanges.publish(tx, where.playerId, null);
  return (await tx.token.deleteMany({ where })).count;
}

export function revokeToken(scope: Scope, tokenId: string): Promise<number> {
  const id = parseId("Token", tokenId);
  return inPlayerTransaction(scope, async (tx, actor) => {
    if ((await revokeTokens(tx, { id, playerId: actor.id })) === 0) throw notFound("token");
    await recordEvent(tx, scope, "token.revoked", { tokenId: id });
    return id;
  });
}

export function logOut(scope: Scope): Promise<boolean> {
  const token = scope.caller?.token;
  return inPlayerTransaction(scope, async (tx, actor) => {
    if (!token) return true;
    await revokeTokens(tx, { id: token.id, playerId: actor.id });
    await recordEvent(tx, scope, "token.revoked", { tokenId: token.id });
    return true;
  });
}

/** Matches every token but the one that came with the request. */
export function otherTokensThan({ caller }: Scope): { id?: { not: number } } {
  return caller?.token ? { id: { not: caller.token.id } } : {};
}
