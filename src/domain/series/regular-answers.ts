import type { Scope } from "../core/scope.ts";
import type { Session } from "../sessions/session-facts.ts";
import { seriesOfSession, viewerSeesInside } from "./series-reads.ts";
import { regularStatusesBySessionId } from "./series.loaders.ts";

export type Attendance = "COMING" | "WAITING" | "UNSURE" | "SKIPPING";

export interface RegularAnswer {
  playerId: number;
  answer: Attendance;
}

const ANSWERS: Partial<Record<string, Attendance>> = { SEATED: "COMING", WAITING: "WAITING", MAYBE: "UNSURE" };

export async function regularAnswersOf(scope: Scope, session: Session): Promise<RegularAnswer[]> {
  const series = await seriesOfSession(scope, session);
  if (!series || !(await viewerSeesInside(scope, series))) return [];
  const rows = await regularStatusesBySessionId(scope, session.id);
  return rows.map(({ playerId, status }) => ({ playerId, answer: ANSWERS[status ?? ""] ?? "SKIPPING" }));
}
