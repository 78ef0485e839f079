import { isNotNil } from "es-toolkit";
import { z } from "zod";
import { filled, idOf, line, listOf } from "../../common/input.ts";

export const MAX_OPTIONS = 50;
export const MAX_VOTES_FOR_OPTION = 1000;

export const newOption = z.strictObject({ startsAt: z.date().nullish(), gameId: z.string().nullish() });

export type NewOption = z.output<typeof newOption>;

const offer = newOption.refine(
  ({ startsAt, gameId }) => isNotNil(startsAt ?? gameId),
  "must offer a time, a game or both",
);

export const addedOption = z.strictObject({ option: offer });

export const newPoll = z.strictObject({
  title: filled(line(200)),
  options: listOf(offer, MAX_OPTIONS).min(1, "must have at least one entry"),
  sessionId: z.string().nullish(),
  closesAt: z.date().nullish(),
});

export const unseating = z.strictObject({ unseatIds: listOf(idOf("Player"), MAX_VOTES_FOR_OPTION).nullish() });
