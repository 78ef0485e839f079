import { z } from "zod";
import { idOf } from "../../common/input.ts";
import { MatchStatus } from "../../db/generated/enums.ts";

export const matchFilter = z.strictObject({
  playerId: idOf("Player").nullish(),
  gameId: idOf("Game").nullish(),
  status: z.enum(MatchStatus).nullish(),
});

export type MatchFilter = z.output<typeof matchFilter>;
