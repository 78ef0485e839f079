import type { z } from "zod";
import { parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { isAnyFieldSet } from "../core/filters.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { searchOf } from "../games/games.sql.ts";
import { withoutStandIn } from "../games/stand-in.ts";
import { type InviteCode, readInviteCode } from "./invite-codes.ts";
import { sessionFilter, type SessionOrder } from "./session-fields.ts";
import { pageOfClashes, pageOfSessions, sessionIdsIfRare } from "./sessions.loaders.ts";
import type { SessionListCriteria } from "./sessions.sql.ts";

export interface SessionListArgs extends PageArgs {
  filter?: z.input<typeof sessionFilter> | null;
  orderBy: SessionOrder;
}

export async function listSessions(
  scope: Scope,
  args: SessionListArgs,
  parent?: { type: "game" | "player" | "series"; id: number; inviteCode?: InviteCode },
): Promise<Page<Session>> {
  const { gameName, developer, genres, includeCancelled, overlapping, ...filter } = parseInput(
    sessionFilter,
    args.filter ?? {},
  );
  const search = searchOf({ name: gameName, developer, genres });
  const game = isAnyFieldSet(search) ? search : null;
  // Lists that differ only in their parent share a statement, so a filter by game is treated as that game's list.
  if (!parent && filter.gameId) [parent, filter.gameId] = [{ type: "game", id: filter.gameId }, null];
  const narrowing = game ? { game } : filter.search && { game: { name: filter.search }, orTitle: filter.search };
  const criteria: SessionListCriteria = {
    parentType: parent?.type === "game" && withoutStandIn(parent.id) === null ? "standIn" : (parent?.type ?? "none"),
    filter: { ...filter, game },
    candidateIds: narrowing && !parent && !filter.ids ? await sessionIdsIfRare(scope, narrowing) : null,
    orderBy: args.orderBy,
    includeCancelled: includeCancelled ?? !!filter.ids,
    overlapping: overlapping ?? false,
    inviteCode: readInviteCode(parent?.inviteCode),
  };
  return pageOfSessions(scope, criteria, args, parent?.id);
}

export async function viewerClashes(scope: Scope, session: Session): Promise<Session[]> {
  return (await pageOfClashes(scope, null, { first: 10 }, session.id)).nodes;
}
