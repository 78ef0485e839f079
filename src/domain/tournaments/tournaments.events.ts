import type { Session } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";
import type { Tournament } from "./tournament-facts.ts";

interface TournamentEvent {
  session: Session;
  tournament: Tournament;
}

export const tournamentEvents = {
  "tournament.created": byPlayer<TournamentEvent>(),
  /** Its entrants, its rounds, a result or its status changed. */
  "tournament.changed": byPlayer<TournamentEvent>(),
  "tournament.deleted": byPlayer<TournamentEvent>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof tournamentEvents> {}
}
