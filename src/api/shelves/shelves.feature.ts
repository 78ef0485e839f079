import { shelfEvents } from "../../domain/shelves/shelves.events.ts";
import { shelfListeners } from "../../domain/shelves/shelves.listeners.ts";
import { wantedGameNotifications } from "../../domain/shelves/wanted-games.ts";
import type { Feature } from "../../server/feature.ts";
import { SessionSuggestionsResolver, ShelfResolver, SuggestionResolver } from "./shelf.resolver.ts";

export const shelvesFeature: Feature = {
  resolvers: [SessionSuggestionsResolver, ShelfResolver, SuggestionResolver],
  tables: {
    shelf_items: {
      personal: { playerId: { onDelete: "DELETE", myData: "shelf" } },
      limitedBy: "A shelf holds at most 10,000 games.",
    },
  },
  events: shelfEvents,
  listeners: [shelfListeners, wantedGameNotifications],
};
