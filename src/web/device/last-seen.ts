import type { ComingSessionsQuery } from "../generated/operations.ts";

const KEY = "guildhall.lastSeen";

/** A later release may read what this one has stored, so only ever add optional fields. */
export interface LastSeen {
  seenAt: string;
  sessions: ComingSessionsQuery["sessions"]["nodes"];
}

/** Keeps the member's coming sessions, for when the app is opened with no network. */
export function keepLastSeen(sessions: LastSeen["sessions"]): void {
  const seen: LastSeen = { seenAt: new Date().toISOString(), sessions };
  localStorage.setItem(KEY, JSON.stringify(seen));
}

export function readLastSeen(): LastSeen | null {
  return JSON.parse(localStorage.getItem(KEY) ?? "null") as LastSeen | null;
}

export function forgetLastSeen(): void {
  localStorage.removeItem(KEY);
}
