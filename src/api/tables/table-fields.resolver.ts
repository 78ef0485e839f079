import { Args, Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { MINUTE } from "../../common/clock.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Player } from "../../domain/core/player.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import type { Guest } from "../../domain/sessions/guests.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { canManageTable, type Table, timesOf } from "../../domain/tables/table-facts.ts";
import {
  guestsAt,
  nameOfTable,
  playersAt,
  sessionOfTable,
  tablesOfSession,
  viewerCanOpenTable,
  viewerSitsAt,
} from "../../domain/tables/table-reads.ts";
import { pageOfPlayersWithoutTable } from "../../domain/tables/tables.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerConnection, PlayerType } from "../players/player.type.ts";
import { GuestType } from "../sessions/roster.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { TableType } from "./table.type.ts";

@Resolver(() => TableType)
export class TableFieldsResolver {
  @FieldResolver(() => SessionType, { description: "The night that it lies within." })
  session(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Session> {
    return sessionOfTable(scope, table);
  }

  @FieldResolver(() => GameType, { nullable: true, description: "What is played there, if that is chosen." })
  game(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Game | null> {
    return gameById(scope, table.gameId);
  }

  @FieldResolver(() => String, { description: "What to call it: its title, or else its game's name." })
  displayName(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<string> {
    return nameOfTable(scope, table);
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who runs it. One of an ended session loses its host with their account.",
  })
  host(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Player | null> {
    return playerById(scope, table.hostId);
  }

  @FieldResolver(() => DateTime, { description: "When it begins." })
  async startsAt(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Date> {
    return timesOf(table, await sessionOfTable(scope, table)).startsAt;
  }

  @FieldResolver(() => DateTime, { description: "When it ends." })
  async endsAt(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Date> {
    return timesOf(table, await sessionOfTable(scope, table)).endsAt;
  }

  @FieldResolver(() => Int, { nullable: true, description: "How long it lasts; null if it ends with the session." })
  durationMinutes(@Root() table: Table): number | null {
    return table.endOffset && (table.endOffset - table.startOffset) / MINUTE;
  }

  @FieldResolver(() => Int, { description: "How many seats are free." })
  seatsLeft(@Root() table: Table): number {
    return table.capacity - table.playerCount;
  }

  @FieldResolver(() => [PlayerType], { description: "The members who sit at it, the longest-seated first." })
  players(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Player[]> {
    return playersAt(scope, table);
  }

  @FieldResolver(() => [GuestType], { description: "The guests who sit at it." })
  guests(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<Guest[]> {
    return guestsAt(scope, table);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller sits at it." })
  viewerIsSeated(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<boolean> {
    return viewerSitsAt(scope, table);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether the caller may change it, as its host, a host of the session or an admin.",
  })
  async viewerCanManage(@Ctx("scope") scope: Scope, @Root() table: Table): Promise<boolean> {
    return canManageTable(actorOf(scope), table, await sessionOfTable(scope, table));
  }
}

@Resolver(() => SessionType)
export class SessionTablesResolver {
  @FieldResolver(() => [TableType], { description: "Its tables, at most 100, the earliest first." })
  tables(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Table[]> {
    return tablesOfSession(scope, session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may open a table now." })
  viewerCanOpenTable(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return viewerCanOpenTable(scope, session);
  }

  @FieldResolver(() => PlayerConnection, {
    description: "The seated members who sit at no table, the longest-seated first.",
  })
  playersWithoutTable(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfPlayersWithoutTable(scope, null, args, session.id);
  }
}
