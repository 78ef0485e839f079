import { backfill } from "../../domain/core/backfill.ts";
import { skeletonsOf } from "../../domain/players/look-alikes.ts";
import { PLAYER_BUDGETS } from "../../domain/players/player-budgets.ts";
import { visiblePlayer } from "../../domain/players/player-reads.ts";
import { playerEvents } from "../../domain/players/players.events.ts";
import { playerLogRules } from "../../domain/players/players.sql.ts";
import { BIO, snapshotOfPlayer } from "../../domain/players/profile-content.ts";
import { storeUses, tokenUseWorker } from "../../domain/players/token-uses.ts";
import { ownToken } from "../../domain/players/tokens.ts";
import { withdrawalWorker } from "../../domain/players/withdrawal.ts";
import type { Feature } from "../../server/feature.ts";
import { AccountResolver } from "./account.resolver.ts";
import { LoginResolver } from "./login.resolver.ts";
import { PlayerResolver } from "./player.resolver.ts";
import { TokenResolver } from "./token.resolver.ts";

export const playersFeature: Feature = {
  resolvers: [AccountResolver, LoginResolver, PlayerResolver, TokenResolver],
  tables: {
    players: { limitedBy: "Sign-ups have a budget." },
    member_notes: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "memberNotes" } },
      limitedBy: "A player has one.",
    },
    passwords: {
      personal: { playerId: { onDelete: "AT_LAST", unlistedBecause: "It is a secret." } },
      limitedBy: "A player has one.",
    },
    tokens: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "tokens", omit: ["hash"] } },
      expiry: { column: "expiresAt" },
      limitedBy: "A player has at most 100 logins and 100 named tokens.",
    },
    mailboxes: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "mailboxes", omit: ["unsubscribeKey"] } },
      limitedBy: "A player has one.",
    },
    email_codes: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "emailCodes", omit: ["hash", "invitationId"] } },
      expiry: { column: "expiresAt" },
      limitedBy: "Mail has budgets.",
    },
  },
  nodes: {
    Player: {
      find: visiblePlayer,
      log: playerLogRules,
      snapshot: snapshotOfPlayer,
      link: ({ id }) => ({ path: `/players/${id}`, label: "See their page" }),
    },
    Token: { find: ownToken },
  },
  events: playerEvents,
  removableContent: [BIO],
  budgets: Object.values(PLAYER_BUDGETS),
  workers: [withdrawalWorker, tokenUseWorker],
  // A server must stop even where its database is gone.
  stop: (services) =>
    storeUses(services).catch((error: unknown) => services.log.warn({ err: error }, "uses of tokens were not stored")),
  prepare: ({ db }) => backfill(db, { table: "players", source: "username", column: "usernameSkeleton" }, skeletonsOf),
};
