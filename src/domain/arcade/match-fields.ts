import { z } from "zod";
import { optionalId } from "../../common/input.ts";
import { MatchStatus } from "../../db/generated/enums.ts";

export const matchFilter = z.strictObject({
  playerId: optionalId,
  gameId: optionalId,
  status: z.enum(MatchStatus).nullish(),
});

export type MatchFilter = z.output<typeof matchFilter>;
