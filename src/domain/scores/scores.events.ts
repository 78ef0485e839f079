import type { ScoreEntry } from "../../db/generated/client.ts";
import { byAnyone } from "../core/events.ts";
import type { Player } from "../core/player.ts";

export const scoreEvents = {
  "score.changed": byAnyone<{ player: Player; entry: ScoreEntry }>({
    subjects: ({ player }) => [{ type: "Player", id: player.id }],
  }),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof scoreEvents> {}
}
