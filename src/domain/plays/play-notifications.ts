import { isNotNil, without } from "es-toolkit";
import type { Play } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { notify } from "../notifications/notify.ts";

type Values = { name: string } & (
  { step: "logged" | "corrected" | "disowned"; gameName: string } | { step: "disownedAll" | "linked"; count: number }
);

export const PLAY_LOGGED: NotificationKind<Values> = {
  name: "PLAY_LOGGED",
  part: "PLAYS",
  description:
    "Someone else logged or corrected a play that they are in, named them in earlier ones, or disowned one that they logged.",
  fallbackLink: { path: "/plays", label: "See the plays" },
  word(values) {
    const { name, step } = values;
    const plays =
      "gameName" in values ? `a play of “${values.gameName}”` : values.count === 1 ? "a play" : `${values.count} plays`;
    if (step === "linked") return `${name} named you in ${plays} from before. You can take your name off.`;
    return step === "logged" || step === "corrected"
      ? `${name} ${step} ${plays} that you are in. Please check it.`
      : `${name} took their name off ${plays} that you logged.`;
  },
};

async function tell(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  { play, actor }: { play: Play; actor: Player },
  step: "logged" | "corrected" | "disowned",
): Promise<void> {
  const { name: gameName } = await tx.game.findUniqueOrThrow({ where: { id: play.gameId } });
  await notify(tx, services, without(playerIds, actor.id), {
    kind: PLAY_LOGGED,
    values: { name: actor.name, step, gameName },
    subject: { type: "Play", id: play.id },
    namedId: actor.id,
  });
}

export const playNotifications: Listeners = {
  "play.logged": (tx, event, services) => tell(tx, services, event.memberIds, event, "logged"),
  "play.corrected": (tx, event, services) => tell(tx, services, event.memberIds, event, "corrected"),
  "play.disowned": (tx, event, services) =>
    tell(tx, services, [event.play.loggedById].filter(isNotNil), event, "disowned"),
  "plays.linked": (tx, { playerId, actor: { id, name }, count }, services) =>
    notify(tx, services, without([playerId], id), {
      kind: PLAY_LOGGED,
      values: { name, step: "linked", count },
      // The logger's page offers to disown them all.
      subject: { type: "Player", id },
      namedId: id,
    }),
  "plays.disowned": (tx, { loggerId, actor: { id, name }, count }, services) =>
    notify(tx, services, count > 0 ? [loggerId] : [], {
      kind: PLAY_LOGGED,
      values: { name, step: "disownedAll", count },
      subject: null,
      namedId: id,
    }),
};
