import { z } from "zod";
import { identityKey } from "../../common/fold.ts";
import { countCharacters, filled, idOf, line, listOf, type Text } from "../../common/input.ts";
import { Role } from "../../db/generated/enums.ts";
import { MAX_FILTER_IDS, searchFilter } from "../core/filters.ts";

/** These scripts share letter shapes, so a mix of them could pass for another player's name. */
const LOOK_ALIKE_SCRIPTS = ["Latin", "Cyrillic", "Greek", "Armenian", "Cherokee", "Coptic", "Lisu"].map(
  (script) => new RegExp(`\\p{Script=${script}}`, "u"),
);
const INVISIBLE = /[\p{Cf}\p{Co}\p{Default_Ignorable_Code_Point}\u2800]/u;

const ATOM = /[\p{L}\p{N}\p{M}!#$%&'*+/=?^_`{|}~-]+/u.source;
const LABEL = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}-]*[\p{L}\p{N}\p{M}])?/u.source;
const EMAIL_ADDRESS = new RegExp(`^${ATOM}(?:\\.${ATOM})*@${LABEL}(?:\\.${LABEL})+$`, "u");

function mixesScripts(text: string): boolean {
  return LOOK_ALIKE_SCRIPTS.filter((script) => script.test(text.normalize("NFKC"))).length > 1;
}

export const name: Text = filled(line(100));

export const username: Text = line(40)
  .refine((value) => countCharacters(identityKey(value)) >= 2, "must have at least 2 characters")
  .refine((value) => !/^\p{M}/u.test(value), "must not begin with an accent on nothing")
  .refine((value) => !value.normalize("NFKC").includes("@"), "must not contain @")
  .refine((value) => !INVISIBLE.test(value), "must not contain invisible characters")
  .refine((value) => !mixesScripts(value), "must not mix look-alike scripts, such as Latin and Cyrillic");

export const email: Text = line(254).pipe(
  z
    .string()
    .refine(
      (value) => EMAIL_ADDRESS.test(value) && !INVISIBLE.test(value),
      "must be an address such as ada@example.org",
    ),
);

/** A password is never trimmed, since every character counts. */
export const password: Text = z
  .string()
  .refine((value) => value.isWellFormed() && !value.includes("\0"), {
    error: "must be valid Unicode without NUL",
    params: { reason: "UNSTORABLE_TEXT" },
  })
  .refine((value) => countCharacters(value) >= 8 && countCharacters(value) <= 256, "must have 8 to 256 characters");

export const playerFilter = z.strictObject({
  ids: listOf(idOf("Player"), MAX_FILTER_IDS).nullish(),
  search: searchFilter,
  regionId: idOf("Region").nullish(),
  role: z.enum(Role).nullish(),
  isSuspended: z.boolean().nullish(),
  awaitsApproval: z.boolean().nullish(),
  email: line(254).nullish(),
});

export type PlayerFilter = z.output<typeof playerFilter>;
