import { InMemoryCache } from "@apollo/client";
import { relayStylePagination } from "@apollo/client/utilities";
import introspection from "../generated/possible-types.ts";

/**
 * Each set of arguments, apart from the cursor, is a separate list. Pages are joined through `edges`, so never select
 * `nodes`.
 */
const list = relayStylePagination((args) =>
  Object.keys(args ?? {})
    .filter((name) => name !== "after")
    .sort(),
);

/** These have no id, and a newer one replaces the older. */
const replace = { merge: false } as const;

export function createCache(): InMemoryCache {
  return new InMemoryCache({
    possibleTypes: introspection.possibleTypes,
    typePolicies: {
      Query: {
        fields: {
          adminLog: list,
          announcements: list,
          reports: list,
          games: list,
          genres: list,
          sessions: list,
          players: list,
          quests: list,
          availableQuests: list,
          leaderboard: list,
          notifications: list,
          matches: list,
          scenarios: list,
          polls: list,
          invitations: list,
          plays: list,
          schedule: list,
          regions: replace,
          tokens: replace,
          serviceStatuses: replace,
          removableContent: replace,
          myPlainNames: replace,
        },
      },
      About: { keyFields: [], fields: { links: replace } },
      ClubSettings: { keyFields: [] },
      // Each query asks for the size that it shows, and a refresh brings a new picture in all that are on the screen.
      Picture: { merge: true },
      Account: { keyFields: [], fields: { identities: replace, blockedPlayers: replace } },
      Game: {
        fields: {
          genres: replace,
          lookAlikes: replace,
          sessions: list,
          owners: list,
          wantedBy: list,
          ratings: list,
          playsByMonth: replace,
        },
      },
      Player: { fields: { sessions: list, scoreEntries: list, ratings: list, playStats: replace } },
      Session: {
        fields: {
          announcements: replace,
          players: list,
          waitlist: list,
          matches: list,
          replies: list,
          comments: replace,
          cohosts: replace,
          guests: replace,
          absentees: replace,
          viewerClashes: replace,
          polls: replace,
          suggestions: replace,
        },
      },
      Series: { fields: { sessions: list, regulars: list, repeat: replace, announcements: replace } },
      Play: { fields: { results: replace, expansions: replace } },
      Poll: { fields: { options: replace } },
      PollOption: { fields: { votes: replace, noVotersInSession: replace } },
      Match: { fields: { view: replace, ballWarSettings: replace } },
    },
  });
}
