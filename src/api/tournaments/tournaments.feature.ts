import { ROUND_PAIRED, roundNewsWorker } from "../../domain/tournaments/round-news.ts";
import { TOURNAMENT_BUDGETS } from "../../domain/tournaments/rounds.ts";
import { snapshotOfTournament, visibleTournament } from "../../domain/tournaments/tournament-reads.ts";
import { tournamentEvents } from "../../domain/tournaments/tournaments.events.ts";
import { tournamentListeners, withdrawFromTournaments } from "../../domain/tournaments/tournaments.listeners.ts";
import { tournamentLogRules } from "../../domain/tournaments/tournaments.sql.ts";
import { CREATED_TOURNAMENTS, TOURNAMENTS } from "../../domain/tournaments/tournaments.ts";
import type { Feature } from "../../server/feature.ts";
import {
  EntrantResolver,
  PairingResolver,
  PairingSeatResolver,
  SessionTournamentResolver,
  TournamentFieldsResolver,
  TournamentStandingResolver,
} from "./tournament-fields.resolver.ts";
import { TournamentResolver } from "./tournament.resolver.ts";

export const tournamentsFeature: Feature = {
  resolvers: [
    EntrantResolver,
    PairingResolver,
    PairingSeatResolver,
    SessionTournamentResolver,
    TournamentFieldsResolver,
    TournamentResolver,
    TournamentStandingResolver,
  ],
  tables: {
    tournaments: {
      personal: { creatorId: { onDelete: "SET NULL", myData: "tournaments", omit: ["seed"] } },
      quotas: [TOURNAMENTS],
    },
    entrants: {
      personal: { playerId: { onDelete: "SET NULL", myData: "tournamentEntries", omit: ["name", "guestId"] } },
      limitedBy: "A tournament has at most 512.",
    },
    tournament_rounds: { limitedBy: "A tournament has at most 64." },
    pairings: { limitedBy: "An entrant is in one for each round." },
  },
  nodes: {
    Tournament: {
      find: visibleTournament,
      log: tournamentLogRules,
      snapshot: snapshotOfTournament,
      link: ({ id }) => ({ path: `/tournaments/${id}`, label: "See the tournament" }),
    },
  },
  events: tournamentEvents,
  listeners: tournamentListeners,
  notificationKinds: [ROUND_PAIRED],
  budgets: Object.values(TOURNAMENT_BUDGETS),
  workers: [roundNewsWorker],
  removableContent: [CREATED_TOURNAMENTS],
  withdrawalSteps: [withdrawFromTournaments],
};
