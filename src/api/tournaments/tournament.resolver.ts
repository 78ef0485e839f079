import { Arg, Ctx, Extensions, ID, Int, Mutation, Query, Resolver, Root } from "type-graphql";
import { parseId } from "../../common/id.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { addEntrants, setDropped } from "../../domain/tournaments/entrants.ts";
import { reportResult } from "../../domain/tournaments/results.ts";
import { cutToKnockout, pairRound, undoRound } from "../../domain/tournaments/rounds.ts";
import type { Pairing, Tournament } from "../../domain/tournaments/tournament-facts.ts";
import { visibleTournament, watchTournament } from "../../domain/tournaments/tournament-reads.ts";
import { createTournament, deleteTournament, setFinished } from "../../domain/tournaments/tournaments.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { CreateTournamentInput, SeatResultInput } from "./tournament.input.ts";
import { PairingType, TournamentType } from "./tournament.type.ts";

const ID_OF_TOURNAMENT = "The tournament's id.";

@Resolver()
export class TournamentResolver {
  @Query(() => TournamentType, {
    nullable: true,
    description: "A tournament, or null if it is unknown or its session is hidden.",
  })
  tournament(@Ctx("scope") scope: Scope, @IdArg(ID_OF_TOURNAMENT) id: string): Promise<Tournament | null> {
    return visibleTournament(scope, parseId("Tournament", id));
  }

  @WatchSubscription<{ id: string }>(TournamentType, {
    nullable: true,
    description: "One tournament, at once and after each change. When it is deleted or hidden, a last null.",
    watch: (scope, { id }) => watchTournament(scope, id),
  })
  tournamentChanged(@Root() tournament: Tournament | null, @IdArg(ID_OF_TOURNAMENT) _id: string): Tournament | null {
    return tournament;
  }

  @Mutation(() => TournamentType, { description: "Gives a session a tournament. For its hosts." })
  createTournament(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreateTournamentInput, { description: "The tournament." }) input: CreateTournamentInput,
  ): Promise<Tournament> {
    return createTournament(scope, input);
  }

  @Mutation(() => ID, { description: "Deletes a tournament and returns its id. Its plays stay." })
  deleteTournament(@Ctx("scope") scope: Scope, @IdArg(ID_OF_TOURNAMENT) id: string): Promise<number> {
    return deleteTournament(scope, id);
  }

  @Mutation(() => TournamentType, {
    description:
      "Enters members and walk-ins or, with neither, everyone who is seated and their guests. For hosts; a seated player may enter themselves.",
  })
  addEntrants(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_TOURNAMENT, "tournamentId") tournamentId: string,
    @Arg("playerIds", () => [ID], { nullable: true, description: "Members who can see the session." })
    playerIds: string[] | null | undefined,
    @Arg("names", () => [String], { nullable: true, description: "Walk-ins, each up to 100 characters." })
    names: string[] | null | undefined,
  ): Promise<Tournament> {
    return addEntrants(scope, tournamentId, { playerIds, names });
  }

  @Mutation(() => TournamentType, {
    description: "Drops an entrant from later rounds, or lets them return. For them or a host.",
  })
  setDropped(
    @Ctx("scope") scope: Scope,
    @IdArg("The entrant's id.", "entrantId") entrantId: string,
    @Arg("hasDropped", () => Boolean, { description: "False lets them return." }) hasDropped: boolean,
  ): Promise<Tournament> {
    return setDropped(scope, entrantId, hasDropped);
  }

  @Extensions({ weight: 5000 })
  @Mutation(() => TournamentType, {
    description:
      "Pairs the next round, once the last has all its results. Two calls at once make one round. Costs 5,000.",
  })
  pairRound(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_TOURNAMENT, "tournamentId") tournamentId: string,
    @Arg("tables", () => [[ID]], {
      nullable: true,
      description:
        "Pairs by hand, as lists of entrants' ids. One alone has a bye, and whoever is left out misses the round.",
    })
    tables: string[][] | null | undefined,
  ): Promise<Tournament> {
    return pairRound(scope, tournamentId, { tables });
  }

  @Mutation(() => TournamentType, { description: "Takes back the last round, with its results and their plays." })
  undoRound(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_TOURNAMENT, "tournamentId") tournamentId: string,
    @Arg("number", () => Int, { nullable: true, description: "Refuses unless this is the last round." })
    number: number | null | undefined,
  ): Promise<Tournament> {
    return undoRound(scope, tournamentId, number);
  }

  @Extensions({ weight: 2000 })
  @Mutation(() => PairingType, {
    description:
      "Reports a table's result, as a player at it or a host. Sending the one that stands agrees with it, and only a host sends another. Costs 2,000.",
  })
  reportResult(
    @Ctx("scope") scope: Scope,
    @IdArg("The pairing's id.", "pairingId") pairingId: string,
    @Arg("results", () => [SeatResultInput], { description: "One for each seat." }) results: SeatResultInput[],
    @Arg("drawnGames", () => Int, { defaultValue: 0, description: "How many games were drawn." }) drawnGames: number,
  ): Promise<Pairing> {
    return reportResult(scope, pairingId, { results, drawnGames });
  }

  @Mutation(() => TournamentType, {
    description: "Seeds the leaders who have not dropped into a knockout, and pairs its first round.",
  })
  cutToKnockout(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_TOURNAMENT, "tournamentId") tournamentId: string,
    @Arg("top", () => Int, { description: "How many go on." }) top: number,
  ): Promise<Tournament> {
    return cutToKnockout(scope, tournamentId, top);
  }

  @Mutation(() => TournamentType, {
    description: "Ends it, once the last round has all its results. Hosts can still correct those.",
  })
  finishTournament(@Ctx("scope") scope: Scope, @IdArg(ID_OF_TOURNAMENT) id: string): Promise<Tournament> {
    return setFinished(scope, id, true);
  }

  @Mutation(() => TournamentType, { description: "Takes back `finishTournament`." })
  reopenTournament(@Ctx("scope") scope: Scope, @IdArg(ID_OF_TOURNAMENT) id: string): Promise<Tournament> {
    return setFinished(scope, id, false);
  }
}
