import { csvOf } from "../../common/csv.ts";
import type { Session } from "../../db/generated/client.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { canManage } from "./session-facts.ts";

const COLUMNS = ["name", "username", "status", "guest of", "absent"];
const LABELS = { SEATED: "seated", WAITING: "waiting", MAYBE: "maybe", CANNOT_COME: "cannot come" };

export async function rosterCsv(scope: Scope, session: Session): Promise<string | null> {
  if (!canManage(actorOf(scope), session)) return null;
  const participants = await scope.db.client.participant.findMany({
    where: { sessionId: session.id },
    include: { player: { select: { name: true, username: true } }, guests: { orderBy: { id: "asc" } } },
    orderBy: { position: "asc" },
  });
  const rows = Object.entries(LABELS).flatMap(([wanted, label]) =>
    participants
      .filter(({ status }) => status === wanted)
      .flatMap(({ player, guests, isAbsent }) => [
        [player.name, player.username, label, "", isAbsent ? "yes" : ""],
        ...guests.map(({ name }) => [name, "", "guest", player.username, ""]),
      ]),
  );
  return csvOf([COLUMNS, ...rows]);
}
