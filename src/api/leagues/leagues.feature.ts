import type { League } from "../../domain/leagues/league-facts.ts";
import { leagueWorker } from "../../domain/leagues/league-tables.ts";
import { leagueEvents } from "../../domain/leagues/leagues.events.ts";
import { leagueListeners } from "../../domain/leagues/leagues.listeners.ts";
import { leagueById } from "../../domain/leagues/leagues.loaders.ts";
import { leagueLogRules } from "../../domain/leagues/leagues.sql.ts";
import { LEAGUES, OWNED_LEAGUES } from "../../domain/leagues/leagues.ts";
import type { Feature } from "../../server/feature.ts";
import { LeagueResolver, LeagueStandingResolver } from "./league.resolver.ts";

export const leaguesFeature: Feature = {
  resolvers: [LeagueResolver, LeagueStandingResolver],
  tables: {
    leagues: { personal: { ownerId: { onDelete: "SET NULL", myData: "leagues" } }, quotas: [LEAGUES] },
    league_games: { limitedBy: "A league has at most 100." },
    league_standings: { limitedBy: "A league has one." },
  },
  nodes: {
    League: {
      find: leagueById,
      log: leagueLogRules,
      snapshot: (_scope, { name, ownerId }: League) => ({ lines: [name], authorId: ownerId }),
    },
  },
  events: leagueEvents,
  listeners: leagueListeners,
  workers: [leagueWorker],
  removableContent: [OWNED_LEAGUES],
};
