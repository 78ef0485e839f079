import { Ctx, Extensions, FieldResolver, Resolver, Root } from "type-graphql";
import type { Player } from "../../domain/core/player.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { type Play, visiblePlay } from "../../domain/plays/play-reads.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { sessionById } from "../../domain/sessions/sessions.loaders.ts";
import { resultsCsv, standingsCsv } from "../../domain/tournaments/tournament-csv.ts";
import {
  type Entrant,
  type Pairing,
  statusOf,
  type Tournament,
  type TournamentRound,
  type TournamentStatus,
} from "../../domain/tournaments/tournament-facts.ts";
import {
  nameOfEntrant,
  standingsOfTournament,
  tournamentOfSession,
  viewerCanManageTournament,
  viewerEntrantIn,
  viewerPairingIn,
  wholeOf,
} from "../../domain/tournaments/tournament-reads.ts";
import { entrantById } from "../../domain/tournaments/tournaments.loaders.ts";
import { hasResult, type Seat } from "../../engines/tournament/rounds.ts";
import type { Standing } from "../../engines/tournament/standings.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { PlayType } from "../plays/play.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import {
  EntrantType,
  PairingSeatType,
  PairingType,
  TournamentRoundType,
  TournamentStandingType,
  TournamentStatusEnum,
  TournamentType,
} from "./tournament.type.ts";

@Resolver(() => TournamentType)
export class TournamentFieldsResolver {
  @FieldResolver(() => SessionType, { description: "The session that it belongs to." })
  session(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Session | null> {
    return sessionById(scope, tournament.sessionId);
  }

  @FieldResolver(() => GameType, { description: "What is played." })
  game(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Game | null> {
    return gameById(scope, tournament.gameId);
  }

  @FieldResolver(() => TournamentStatusEnum, { description: "How far it has come." })
  async status(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<TournamentStatus> {
    return statusOf(await wholeOf(scope, tournament));
  }

  @Extensions({ weight: 100, listSize: 64 })
  @FieldResolver(() => [EntrantType], {
    description: "Everyone who has entered, at most 512, in that order. Costs 100.",
  })
  async entrants(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Entrant[]> {
    return (await wholeOf(scope, tournament)).entrants;
  }

  @Extensions({ weight: 100, listSize: 8 })
  @FieldResolver(() => [TournamentRoundType], { description: "Its rounds, at most 64, the first first. Costs 100." })
  async rounds(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<TournamentRound[]> {
    return (await wholeOf(scope, tournament)).rounds;
  }

  @Extensions({ weight: 100, listSize: 64 })
  @FieldResolver(() => [TournamentStandingType], { description: "Its table, the leader first. Costs 100." })
  standings(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Standing[]> {
    return standingsOfTournament(scope, tournament);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => String, { description: "Its table as CSV, in which no cell is a formula. Costs 2,000." })
  standingsCsv(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<string> {
    return standingsCsv(scope, tournament);
  }

  @Extensions({ weight: 10_000 })
  @FieldResolver(() => String, { description: "Every seat of every round as CSV. Costs 10,000." })
  resultsCsv(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<string> {
    return resultsCsv(scope, tournament);
  }

  @FieldResolver(() => EntrantType, { nullable: true, description: "The caller's entry, if they have one." })
  viewerEntrant(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Entrant | null> {
    return viewerEntrantIn(scope, tournament);
  }

  @FieldResolver(() => PairingType, { nullable: true, description: "The caller's table in the latest round." })
  viewerPairing(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<Pairing | null> {
    return viewerPairingIn(scope, tournament);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller runs it, as a host of its session or an admin." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() tournament: Tournament): Promise<boolean> {
    return viewerCanManageTournament(scope, tournament);
  }
}

@Resolver(() => EntrantType)
export class EntrantResolver {
  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Null for a walk-in, and once the account is deleted.",
  })
  player(@Ctx("scope") scope: Scope, @Root() entrant: Entrant): Promise<Player | null> {
    return playerById(scope, entrant.playerId);
  }

  @FieldResolver(() => String, { description: "What to call them. A deleted account is Anonymous." })
  name(@Ctx("scope") scope: Scope, @Root() entrant: Entrant): Promise<string> {
    return nameOfEntrant(scope, entrant);
  }
}

@Resolver(() => PairingType)
export class PairingResolver {
  @FieldResolver(() => Boolean, { description: "Whether it is settled. A bye always is." })
  hasResult(@Root() pairing: Pairing): boolean {
    return hasResult(pairing);
  }

  @FieldResolver(() => PlayType, {
    nullable: true,
    description: "Its result as a play, which counts for ratings and quests once it is confirmed.",
  })
  play(@Ctx("scope") scope: Scope, @Root() pairing: Pairing): Promise<Play | null> {
    return visiblePlay(scope, pairing.playId);
  }
}

@Resolver(() => PairingSeatType)
export class PairingSeatResolver {
  @FieldResolver(() => EntrantType, { description: "Who sits there." })
  entrant(@Ctx("scope") scope: Scope, @Root() seat: Seat): Promise<Entrant | null> {
    return entrantById(scope, seat.entrantId);
  }
}

@Resolver(() => TournamentStandingType)
export class TournamentStandingResolver {
  @FieldResolver(() => EntrantType, { description: "Whose row it is." })
  entrant(@Ctx("scope") scope: Scope, @Root() standing: Standing): Promise<Entrant | null> {
    return entrantById(scope, standing.entrantId);
  }
}

@Resolver(() => SessionType)
export class SessionTournamentResolver {
  @FieldResolver(() => TournamentType, {
    nullable: true,
    description: "Its tournament, if it has one. An invite code alone shows none.",
  })
  tournament(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Tournament | null> {
    return tournamentOfSession(scope, session);
  }
}
