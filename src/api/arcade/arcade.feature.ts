import { arcadeEvents } from "../../domain/arcade/arcade.events.ts";
import { arcadeListeners, deleteSoloMatches } from "../../domain/arcade/arcade.listeners.ts";
import { installBuiltInGames } from "../../domain/arcade/install.ts";
import { MATCHES } from "../../domain/arcade/match-lifecycle.ts";
import { visibleMatch } from "../../domain/arcade/match-reads.ts";
import { matchLogRules, selectOwnMatches } from "../../domain/arcade/matches.sql.ts";
import { visibleScenario } from "../../domain/arcade/scenario-reads.ts";
import { SCENARIOS } from "../../domain/arcade/scenarios.ts";
import { idsOnly } from "../../domain/core/table-rules.sql.ts";
import type { Feature } from "../../server/feature.ts";
import { MatchResolver, SessionMatchesResolver } from "./match.resolver.ts";
import { nameOfView } from "./match.type.ts";
import { ScenarioResolver } from "./scenario.resolver.ts";

export const arcadeFeature: Feature = {
  resolvers: [MatchResolver, ScenarioResolver, SessionMatchesResolver],
  // TypeGraphQL would make `resolveType` asynchronous, which graphql-jit does not support.
  adjustSchema: (schema) => void Object.assign(schema.getType("MatchView") ?? {}, { resolveType: nameOfView }),
  tables: {
    scenarios: {
      personal: { authorId: { onDelete: "AT_LAST", myData: "scenarios", omit: ["isBuiltIn"] } },
      quotas: [SCENARIOS],
    },
    matches: {
      personal: {
        creatorId: { onDelete: "SET NULL", myData: "startedMatches", select: idsOnly("matches", "creatorId") },
      },
      quotas: [MATCHES],
    },
    match_players: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "matches", select: selectOwnMatches } },
      limitedBy: "A player has one row in a match.",
    },
    moves: { limitedBy: "A match has a last turn." },
  },
  nodes: { Match: { find: visibleMatch, log: matchLogRules }, Scenario: { find: visibleScenario } },
  events: arcadeEvents,
  listeners: arcadeListeners,
  withdrawalSteps: [deleteSoloMatches],
  prepare: installBuiltInGames,
};
