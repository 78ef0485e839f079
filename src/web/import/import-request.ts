import type { Problem } from "../client/failure.ts";
import { fetchRoute } from "../client/fetch-route.ts";

export const FIELD_LABELS: Record<string, string> = {
  name: "Name",
  developer: "Developer",
  genres: "Genres",
  year: "Year",
  players: "Players",
  minPlayers: "Fewest players",
  maxPlayers: "Most players",
  id: "Id",
  owned: "Owned",
};

export type Target = "catalogue" | "shelf" | "plays" | "sessions";

export interface Choices {
  /** Holds the columns that the user chose. */
  mapping: Record<string, string>;
  header?: boolean;
  encoding?: string;
  sheet?: string;
  ownedOnly?: boolean;
  fillUnknown?: boolean;
  capacity?: number;
}

export interface SampleGame {
  name: string;
  developer: string | null;
  year: number | null;
  minPlayers: number | null;
  maxPlayers: number | null;
  genres: string[];
}

/** `POST /import` answers with this. */
export interface Report {
  fileType: "CSV" | "JSON" | "XML" | "XLSX";
  format: string | null;
  sheet: string | null;
  sheets: string[];
  rows: number;
  created: number;
  known: number;
  merged: number;
  skipped: number;
  notOwned: number | null;
  completable: number;
  completed: number;
  problemCount: number;
  problems: { line: number; message: string; problem?: Problem }[];
  warnings: string[];
  headers: string[];
  unreadHeaders: string[];
  columns: Record<string, string | undefined>;
  sample: SampleGame[];
}

export interface PlaysReport extends Pick<
  Report,
  "created" | "known" | "skipped" | "problemCount" | "problems" | "warnings"
> {
  format: string;
  gamesCreated: number;
}

export async function sendImport<Answer>(
  into: Target,
  body: ArrayBuffer,
  { mapping, ...choices }: Choices,
  dryRun: boolean,
): Promise<Answer> {
  const query = new URLSearchParams([
    ...Object.entries({ into, dryRun, ...choices }).flatMap(([name, value]) =>
      value === "" ? [] : [[name, String(value)]],
    ),
    ...Object.entries(mapping).map((pair) => ["map", pair.join("=")]),
  ]);
  return (await fetchRoute(`/import?${query}`, { method: "POST", body })).json() as Promise<Answer>;
}
