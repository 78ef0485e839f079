import "reflect-metadata";
import { defaultTypeResolver, type GraphQLSchema } from "graphql";
import { buildSchemaSync, getMetadataStorage, type ClassType, type PubSub } from "type-graphql";
import { AboutResolver } from "../api/about/about.resolver.ts";
import { AccountResolver } from "../api/players/account.resolver.ts";
import { LoginResolver } from "../api/players/login.resolver.ts";
import { MailResolver } from "../connections/mail/mail.resolver.ts";
import { TokenResolver } from "../api/players/token.resolver.ts";
import { AdminResolver } from "../api/admin/admin.resolver.ts";
import { CatalogueResolver } from "../api/games/catalogue.resolver.ts";
import { InvitationResolver } from "../api/admin/invitation.resolver.ts";
import { AdventureResolver } from "../api/adventure/adventure.resolver.ts";
import { MatchResolver, SessionMatchesResolver } from "../api/arcade/match.resolver.ts";
import { nameOfView } from "../api/arcade/match.type.ts";
import { ScenarioResolver } from "../api/arcade/scenario.resolver.ts";
import { BallWarResolver } from "../api/ballwar/ballwar.resolver.ts";
import { CommentResolver, SessionCommentsResolver } from "../api/comments/comment.resolver.ts";
import { readColumnsDirectly } from "./column-fields.ts";
import { authChecker, guardRootFields } from "./guard.ts";
import { makeListsPausable } from "./pace-lists.ts";
import { GameResolver } from "../api/games/game.resolver.ts";
import { recordMutations } from "./idempotency/record-mutations.ts";
import { MazeResolver } from "../api/maze/maze.resolver.ts";
import { NodeResolver } from "../api/nodes/node.resolver.ts";
import { NotificationResolver } from "../api/notifications/notification.resolver.ts";
import { PlayerResolver } from "../api/players/player.resolver.ts";
import { PlayFieldsResolver, PlayResultResolver, SessionPlaysResolver } from "../api/plays/play-fields.resolver.ts";
import { PlayResolver } from "../api/plays/play.resolver.ts";
import {
  GameCountResolver,
  GamePlaysResolver,
  PlayerPlaysResolver,
  RatingResolver,
} from "../api/plays/rating.resolver.ts";
import {
  PollFieldsResolver,
  PollOptionResolver,
  SessionPollsResolver,
  VoteResolver,
} from "../api/polls/poll-fields.resolver.ts";
import { PollResolver } from "../api/polls/poll.resolver.ts";
import { PlayerStandingResolver } from "../api/quests/player-standing.resolver.ts";
import { QuestFieldsResolver } from "../api/quests/quest-fields.resolver.ts";
import { QuestResolver } from "../api/quests/quest.resolver.ts";
import { RegionResolver } from "../api/regions/region.resolver.ts";
import { ScheduleResolver } from "../api/schedule/schedule.resolver.ts";
import { ScoreResolver } from "../api/scores/score.resolver.ts";
import { SeriesFieldsResolver, SessionSeriesResolver } from "../api/series/series-fields.resolver.ts";
import { SeriesResolver } from "../api/series/series.resolver.ts";
import { HostResolver } from "../api/sessions/host.resolver.ts";
import { GuestResolver, RosterResolver } from "../api/sessions/roster.resolver.ts";
import { SeatEventResolver } from "../api/sessions/seat-event.resolver.ts";
import { SeatResolver } from "../api/sessions/seat.resolver.ts";
import { SessionEventResolver } from "../api/sessions/session-event.resolver.ts";
import { SessionFieldsResolver } from "../api/sessions/session-fields.resolver.ts";
import { GameSessionsResolver, PlayerSessionsResolver } from "../api/sessions/session-lists.resolver.ts";
import { SessionResolver } from "../api/sessions/session.resolver.ts";
import { SessionSuggestionsResolver, ShelfResolver, SuggestionResolver } from "../api/shelves/shelf.resolver.ts";
import { SignInResolver } from "../api/sign-in/sign-in.resolver.ts";

/** `moreResolvers` are TypeGraphQL classes to add to the built-in ones. */
export function createSchema(moreResolvers: ClassType[] = []): GraphQLSchema {
  // TypeGraphQL remembers each type's fields, so one schema's added fields would appear in the next.
  for (const type of getMetadataStorage().objectTypes) delete type.fields;
  readColumnsDirectly();
  const schema = buildSchemaSync({
    resolvers: [
      AboutResolver,
      LoginResolver,
      TokenResolver,
      AccountResolver,
      MailResolver,
      SignInResolver,
      InvitationResolver,
      PlayerResolver,
      GameResolver,
      SessionResolver,
      SessionFieldsResolver,
      SeatResolver,
      HostResolver,
      RosterResolver,
      GuestResolver,
      GameSessionsResolver,
      PlayerSessionsResolver,
      RegionResolver,
      PlayerStandingResolver,
      ScoreResolver,
      QuestResolver,
      QuestFieldsResolver,
      SeriesResolver,
      SeriesFieldsResolver,
      SessionSeriesResolver,
      CommentResolver,
      SessionCommentsResolver,
      PollResolver,
      PollFieldsResolver,
      PollOptionResolver,
      VoteResolver,
      SessionPollsResolver,
      ScheduleResolver,
      ShelfResolver,
      SessionSuggestionsResolver,
      SuggestionResolver,
      PlayResolver,
      PlayFieldsResolver,
      PlayResultResolver,
      SessionPlaysResolver,
      RatingResolver,
      GameCountResolver,
      PlayerPlaysResolver,
      GamePlaysResolver,
      CatalogueResolver,
      SessionEventResolver,
      SeatEventResolver,
      NotificationResolver,
      ScenarioResolver,
      MatchResolver,
      SessionMatchesResolver,
      AdventureResolver,
      MazeResolver,
      BallWarResolver,
      AdminResolver,
      NodeResolver,
      ...moreResolvers,
    ],
    authChecker,
    // TypeGraphQL requires a PubSub, but every subscription here supplies its own stream.
    pubSub: {} as PubSub,
  });
  describeRoots(schema);
  // TypeGraphQL would make `resolveType` asynchronous, which graphql-jit does not support.
  Object.assign(schema.getType("MatchView") ?? {}, { resolveType: nameOfView });
  // TypeGraphQL tells an interface's types apart by class, and rows are plain objects.
  Object.assign(schema.getType("Node") ?? {}, { resolveType: defaultTypeResolver });
  makeListsPausable(schema);
  recordMutations(schema);
  guardRootFields(schema);
  return schema;
}

/** TypeGraphQL has no option to describe the root types. */
function describeRoots(schema: GraphQLSchema): void {
  const descriptions = {
    Query: "Reads. Each needs a token unless it is marked Public. An id that is unknown or hidden gives null.",
    Mutation: "Changes, each all or nothing. Each needs a token unless it is marked Public.",
    Subscription:
      "Live updates, over a WebSocket or as server-sent events. Each needs a token, and ends when the token does.",
  };
  for (const [name, description] of Object.entries(descriptions))
    Object.assign(schema.getType(name) ?? {}, { description });
}
