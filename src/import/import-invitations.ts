import { chunk } from "es-toolkit";
import { pace } from "../common/pace.ts";
import { findUninvited, invitationUrl, inviteNewcomers, type Invitee } from "../domain/admin/invitations.ts";
import type { Scope } from "../domain/core/scope.ts";
import { MEMBER_LIMITS } from "./limits.ts";
import { inTurn } from "./member-import.ts";
import type { MembersFileReport } from "./members/read-members.ts";
import { readInWorker } from "./read-in-worker.ts";
import type { ReadOptions } from "./reading/choices.ts";
import { requireReadable } from "./reading/columns.ts";

const INVITATIONS_PER_STEP = 25;

/** Accounts for every row, as `rows = created + known + merged + skipped + problemCount`. */
export interface InvitationsReport extends MembersFileReport {
  created: number;
  /** These have an account or an open invitation. */
  known: number;
  /** A preview has none. */
  invitations: (Invitee & { url: string | null })[];
}

/** Invites a member list, and no one twice. `origin` is the address at which the caller reached this server. */
export function importInvitations(
  scope: Scope,
  file: Buffer,
  { dryRun, ...choices }: ReadOptions & { dryRun?: boolean },
  origin: string,
): Promise<InvitationsReport> {
  return inTurn(scope, async () => {
    const { report, invitees } = await readInWorker("members", file, choices, MEMBER_LIMITS);
    if (!dryRun) requireReadable(report, ["email"]);
    const invitations: InvitationsReport["invitations"] = [];
    let uninvited = 0;
    const yieldIfDue = pace();
    for (const some of chunk(invitees, INVITATIONS_PER_STEP)) {
      await yieldIfDue();
      if (dryRun) uninvited += (await findUninvited(scope.db.client, scope, some)).length;
      else
        for (const made of await inviteNewcomers(scope, some))
          invitations.push({ name: made.name, email: made.email, url: invitationUrl(scope, origin, made) });
    }
    const created = dryRun ? uninvited : invitations.length;
    return { ...report, created, known: invitees.length - created, invitations };
  });
}
