import { uniq } from "es-toolkit";
import { z } from "zod";
import { between, clearable, filled, line, listOf, paragraphs } from "../../common/input.ts";
import { email } from "../players/player-fields.ts";
import { MAX_POINTS } from "../scores/ledger.ts";

const link = z.strictObject({
  label: filled(line(100)),
  url: line(2000).pipe(z.url({ protocol: /^https?$/, error: "must be an address such as https://example.org/rules" })),
});

export const clubChanges = z
  .strictObject({
    name: filled(line(100)),
    description: clearable(paragraphs(5000)),
    rules: clearable(paragraphs(5000)),
    timeZone: z.string().nullable(),
    contactEmail: clearable(line(254)).pipe(email.nullish()),
    links: listOf(link, 20),
    joinPolicy: z.enum(["OPEN", "CODE", "APPROVAL", "INVITATION"]),
    signUpCode: clearable(line(100)),
    hasPublicSchedule: z.boolean(),
    hiddenParts: z.array(z.enum(["QUESTS", "ARCADE", "PLAYS", "TOURNAMENTS"])).transform((parts) => uniq(parts)),
    onlyAdminsPostQuests: z.boolean(),
    questRewards: z.array(between(0, MAX_POINTS)).length(5, "must be five numbers, one for each rank"),
  })
  .partial();
