import { dayInZone } from "../../common/calendar.ts";
import { csvOf } from "../../common/csv.ts";
import { conflict } from "../../common/errors.ts";
import type { Scope } from "../core/scope.ts";
import { selectMembers, type MemberRow } from "./members.sql.ts";

const MAX_MEMBERS = 50_000;
const BATCH_SIZE = 500;

const HEADER = ["Name", "Username", "E-mail", "Verified", "Role", "Status", "Joined", "Introduction", "Note"];

function statusOf({ awaitsApproval, isSuspended }: MemberRow): string {
  if (isSuspended) return "suspended";
  return awaitsApproval ? "awaits approval" : "active";
}

function cellsOf(member: MemberRow, timeZone: string): (string | null)[] {
  const { name, username, email, isVerified, role, createdAt, introduction, adminNote } = member;
  const joined = dayInZone(createdAt, timeZone).toISOString().slice(0, 10);
  const standing = [isVerified ? "yes" : "no", role.toLowerCase(), statusOf(member)];
  return [name, username, email, ...standing, joined, introduction, adminNote];
}

/** Lists every account, in the order in which they signed up. */
export async function membersCsv({ db, settings }: Scope): Promise<string> {
  if ((await db.client.player.count()) > MAX_MEMBERS)
    throw conflict("LIMIT_REACHED", "The list holds at most 50,000 members. Page through `players` instead.");
  const parts = [csvOf([HEADER])];
  for (
    let batch: MemberRow[] = [];
    (batch = await db.query(selectMembers(batch.at(-1)?.id ?? 0, BATCH_SIZE))).length > 0;
  )
    parts.push(csvOf(batch.map((member) => cellsOf(member, settings.timeZone ?? "UTC"))));
  return parts.join("");
}
