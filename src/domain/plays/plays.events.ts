import type { Play } from "../../db/generated/client.ts";
import { byAnyone, byPlayer } from "../core/events.ts";

export const playEvents = {
  /** `memberIds` are the members who have a result. */
  "play.logged": byPlayer<{ play: Play; memberIds: number[] }>(),
  /** Its results, game, time or session changed. */
  "play.corrected": byPlayer<{ before: Play; play: Play; memberIds: number[] }>({
    isShared: ({ before, play }) => ({ before: !before.isPrivate, after: !play.isPrivate }),
  }),
  /** Its minutes, note, location or expansions changed, a further member confirmed it, or a member reclaimed it. */
  "play.changed": byPlayer<{ play: Play }>(),
  "play.deleted": byPlayer<{ play: Play }>(),
  "play.confirmed": byPlayer<{ play: Play; winnerIds: number[] }>(),
  /** A confirmed play was corrected, disowned or deleted. `play` has the game for which it counted. */
  "play.unconfirmed": byPlayer<{ play: Play }>(),
  "play.disowned": byPlayer<{ play: Play }>(),
  /** One step of a change to many plays records this, and nothing for each of them. */
  "plays.changed": byAnyone<{ playIds: number[] }>({
    as: "play.changed",
    subjects: ({ playIds }) => playIds.map((id) => ({ type: "Play", id })),
  }),
  /** What is worked out from the confirmed plays of these games is out of date, at these times if they are given. */
  "plays.recounted": byAnyone<{ plays: { gameId: number; playedAt?: Date }[] }>(false),
  /** A plain name in the actor's plays now stands for this member. */
  "plays.linked": byPlayer<{ playerId: number; count: number }>(),
  /** These two are about all of one logger's plays, which have no events of their own. */
  "plays.disowned": byPlayer<{ loggerId: number; count: number }>(),
  "plays.reclaimed": byPlayer<{ loggerId: number; count: number }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof playEvents> {}
}
