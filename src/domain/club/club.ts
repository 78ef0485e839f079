import { isEqual, omit, pick } from "es-toolkit";
import type { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { parseInput, withoutUndefined, type Nullable } from "../../common/input.ts";
import { VERSION } from "../../common/package.ts";
import { clubSettingsOf, type ClubSettings } from "../core/club-settings.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";
import { lockCommunity } from "../players/community.ts";
import { clubChanges } from "./club-fields.ts";
import { clubChannel, loadClub } from "./load-club.ts";

const PUBLIC_SETTINGS = [
  "name",
  "description",
  "rules",
  "timeZone",
  "contactEmail",
  "links",
  "joinPolicy",
  "hasPublicSchedule",
  "hiddenParts",
  "onlyAdminsPostQuests",
  "chosenFields",
] as const;

export type About = Pick<ClubSettings, (typeof PUBLIC_SETTINGS)[number]> & { version: string; sendsEmail: boolean };

export interface ClubOverview extends Pick<ClubSettings, "signUpCode" | "questRewards"> {
  about: About;
  lockedFields: string[];
}

function aboutOf({ mailer }: Services, club: ClubSettings): About {
  return { ...pick(club, PUBLIC_SETTINGS), version: VERSION, sendsEmail: mailer !== null };
}

export function about(services: Services): About {
  return aboutOf(services, services.settings);
}

function overviewOf(services: Services, stored: object): ClubOverview {
  const { locked } = services.settings;
  const club = clubSettingsOf(locked, stored);
  return {
    ...pick(club, ["signUpCode", "questRewards"]),
    about: aboutOf(services, club),
    lockedFields: Object.keys(locked),
  };
}

export async function clubOverview(scope: Scope): Promise<ClubOverview> {
  return overviewOf(scope, (await scope.db.client.community.findFirstOrThrow()).settings as object);
}

/** A form may send a locked field back as it is. */
function refuseLocked({ settings: { locked } }: Services, changes: Partial<ClubSettings>): void {
  const fields = Object.keys(changes) as (keyof ClubSettings)[];
  const field = fields.find((name) => name in locked && !isEqual(changes[name], locked[name]));
  if (field) throw badInput(field, "is set in the server's environment, and can be changed only there", "LOCKED");
}

export async function updateClub(scope: Scope, input: Nullable<z.input<typeof clubChanges>>): Promise<ClubOverview> {
  const changes = withoutUndefined(parseInput(clubChanges, input));
  refuseLocked(scope, changes);
  const overview = await inAdminTransaction(scope, async (tx) => {
    const settings = {
      ...((await lockCommunity(tx)).settings as object),
      ...omit(changes, Object.keys(scope.settings.locked) as never[]),
    };
    const { joinPolicy, signUpCode } = clubSettingsOf(scope.settings.locked, settings);
    if (joinPolicy === "CODE" && signUpCode === null)
      throw badInput("signUpCode", "must be given where joining is by code", "REQUIRED");
    await tx.community.updateMany({ data: { settings } });
    await recordEvent(tx, scope, "club.changed", {});
    clubChannel.publish(tx, 0, null);
    return overviewOf(scope, settings);
  });
  await loadClub(scope);
  return overview;
}
