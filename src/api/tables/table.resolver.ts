import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { parseId } from "../../common/id.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import type { Table } from "../../domain/tables/table-facts.ts";
import { visibleTable } from "../../domain/tables/table-reads.ts";
import { joinTable, leaveTable } from "../../domain/tables/table-seats.ts";
import { copyTables, deleteTable, openTable, updateTable } from "../../domain/tables/tables.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { InviteCodeArg, SessionIdArg } from "../sessions/session-args.ts";
import { SessionType } from "../sessions/session.type.ts";
import { OpenTableInput, TableSeatArguments, UpdateTableInput } from "./table.input.ts";
import { TableType } from "./table.type.ts";

@Resolver()
export class TableResolver {
  @Query(() => TableType, { nullable: true, description: "A table, or null if its session is unknown or hidden." })
  table(@Ctx("scope") scope: Scope, @IdArg("The table's id.") id: string): Promise<Table | null> {
    return visibleTable(scope, parseId("Table", id));
  }

  @Mutation(() => TableType, {
    description: "Opens a table. For the session's hosts, and by default its seated players.",
  })
  openTable(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @Arg("input", () => OpenTableInput, { description: "The table." }) input: OpenTableInput,
  ): Promise<Table> {
    return openTable(scope, sessionId, input);
  }

  @Mutation(() => TableType, { description: "Changes a table. For its host, the session's hosts and admins." })
  updateTable(
    @Ctx("scope") scope: Scope,
    @IdArg("The table's id.") id: string,
    @Arg("input", () => UpdateTableInput, { description: "The changes." }) input: UpdateTableInput,
  ): Promise<Table> {
    return updateTable(scope, id, input);
  }

  @Mutation(() => ID, {
    description: "Closes a table and returns its id. Its players keep their seats in the session.",
  })
  deleteTable(@Ctx("scope") scope: Scope, @IdArg("The table's id.") id: string): Promise<number> {
    return deleteTable(scope, id);
  }

  @Mutation(() => SessionType, {
    description:
      "Gives a date with no tables empty copies of those of the last earlier date that has any. For its hosts.",
  })
  copyTables(@Ctx("scope") scope: Scope, @SessionIdArg() sessionId: string): Promise<Session> {
    return copyTables(scope, sessionId);
  }

  @Mutation(() => TableType, {
    description:
      "Takes a seat at a table and in its session, and leaves any table that overlaps it. If either is full, nothing changes. It is safe to send twice.",
  })
  joinTable(
    @Ctx("scope") scope: Scope,
    @Args(() => TableSeatArguments) args: TableSeatArguments,
    @InviteCodeArg() inviteCode?: string | null,
  ): Promise<Table> {
    return joinTable(scope, { ...args, inviteCode });
  }

  @Mutation(() => TableType, {
    description: "Frees a seat at a table, and keeps that in the session. If its host leaves, it passes on or ends.",
  })
  leaveTable(@Ctx("scope") scope: Scope, @Args(() => TableSeatArguments) args: TableSeatArguments): Promise<Table> {
    return leaveTable(scope, args);
  }
}
