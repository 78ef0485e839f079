import type { MemberNotes } from "../../db/generated/client.ts";
import type { Query } from "../../db/sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";

export type MemberRow = Player & Pick<MemberNotes, "introduction" | "adminNote"> & { isVerified: boolean | null };

export function selectMembers(afterId: number, limit: number): Query<MemberRow> {
  return selectPlayers
    .leftJoin("member_notes", "member_notes.playerId", "players.id")
    .leftJoin("mailboxes", "mailboxes.playerId", "players.id")
    .select(["introduction", "adminNote", "isVerified"])
    .where("players.id", ">", afterId)
    .orderBy("players.id")
    .limit(limit);
}
