import type { Problem } from "../client/failure.ts";
import { fetchRoute } from "../client/fetch-route.ts";

/** Names each field for which a column can be chosen. */
export type Labels = Record<string, string>;

export const GAME_LABELS: Labels = {
  name: "Name",
  developer: "Developer",
  genres: "Genres",
  year: "Year",
  players: "Players",
  minPlayers: "Fewest players",
  maxPlayers: "Most players",
  minutes: "Playing time",
  weight: "Weight",
  isExpansion: "Expansion",
  id: "Id",
  owned: "Owned",
};

export type Target = "catalogue" | "shelf" | "plays" | "sessions" | "invitations";

export interface Choices {
  /** Holds the columns that the user chose. */
  mapping: Record<string, string>;
  /** Holds the answers to the preview's matches, by their keys. */
  answers?: Record<string, string>;
  dateOrder?: string;
  addRepeats?: boolean;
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
  minutes?: number;
  isExpansion?: boolean;
}

export type Namesake = Pick<SampleGame, "name" | "developer" | "year">;

export interface NameMatch extends Namesake {
  key: string;
  candidates: (Namesake & { id: string })[];
  choice: string | null;
  isQuestion: boolean;
}

/** Every answer of `POST /import` has these. */
export interface Report {
  rows: number;
  created: number;
  known: number;
  skipped: number;
  problemCount: number;
  problems: { line: number; message: string; problem?: Problem }[];
  warnings: string[];
  encodingChoices: { encoding: string; names: string[] }[];
}

export interface TableReport extends Report {
  fileType: "CSV" | "JSON" | "XML" | "XLSX";
  sheet: string | null;
  sheets: string[];
  headers: string[];
  unreadHeaders: string[];
  unreadLists: string[];
  columns: Record<string, string | undefined>;
}

export interface GamesReport extends TableReport {
  format: string | null;
  merged: number;
  notOwned: number | null;
  completable: number;
  completed: number;
  matches: NameMatch[];
  sample: SampleGame[];
}

export async function sendImport<Answer>(
  into: Target,
  body: ArrayBuffer,
  { mapping, answers = {}, ...choices }: Choices,
  dryRun: boolean,
): Promise<Answer> {
  const query = new URLSearchParams([
    ...Object.entries({ into, dryRun, ...choices }).flatMap(([name, value]) =>
      value === "" ? [] : [[name, String(value)]],
    ),
    ...Object.entries(mapping).map((pair) => ["map", pair.join("=")]),
    ...Object.entries(answers).map((pair) => ["match", pair.join("=")]),
  ]);
  return (await fetchRoute(`/import?${query}`, { method: "POST", body })).json() as Promise<Answer>;
}
