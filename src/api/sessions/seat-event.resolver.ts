import { Arg, Ctx, Field, FieldResolver, ID, ObjectType, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import type { SeatEvent, SeatEventKind } from "../../domain/sessions/seat-changes.ts";
import { watchSeatEvents } from "../../domain/sessions/watch-seats.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionType } from "./session.type.ts";

const SeatEventKindEnum = enumType<SeatEventKind>("SeatEventKind", "What happened to a player in a session.", {
  SEATED: "They took a seat, or were given one.",
  WAITING: "They joined the waitlist.",
  PROMOTED: "They moved from the waitlist into a free seat.",
  LEFT: "They gave up their seat or position in line, or lost it with their account.",
  REMOVED: "A host or an admin took them out.",
});

@ObjectType("SeatEvent", { description: "One change of one player's seat or position in line." })
class SeatEventType {
  @Field(() => SeatEventKindEnum, { description: "What happened." })
  kind!: SeatEventKind;

  @Field(() => SessionType, { description: "The session as it is now, which may be after later changes." })
  session!: SessionType;
}

@Resolver(() => SeatEventType)
export class SeatEventResolver {
  @WatchSubscription<{ sessionId?: string | null }>(SeatEventType, {
    description:
      "Each change of a seat in the sessions that the caller can see, in each session's order and never merged.",
    watch: (scope, { sessionId }) => watchSeatEvents(scope, sessionId),
  })
  seatEvents(
    @Root() event: SeatEvent,
    @Arg("sessionId", () => ID, { nullable: true, description: "Only this session's." }) _sessionId?: string,
  ): SeatEvent {
    return event;
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Whose seat; null once their account is deleted." })
  player(@Ctx("scope") scope: Scope, @Root() event: SeatEvent): Promise<Player | null> {
    return playerById(scope, event.playerId);
  }
}
