import { useState } from "react";
import { ARROWS, DIRECTIONS, type KeySet, WASD } from "../game-keys.ts";

const STORAGE_KEY = "guildhall.ballwar-keys";
export const OWN_KEYS = "My own keys";
const USUAL_KEYS = "W A S D or arrows";

export const PRESETS = new Map<string, KeySet[]>([
  [USUAL_KEYS, [WASD, ARROWS]],
  ["I J K L", [{ UP: "i", LEFT: "j", DOWN: "k", RIGHT: "l" }]],
  ["Z Q S D", [{ UP: "z", LEFT: "q", DOWN: "s", RIGHT: "d" }]],
  ["Number pad", [{ UP: "8", LEFT: "4", DOWN: "2", RIGHT: "6" }]],
]);

export interface KeyChoice {
  /** This is a preset's name, or `OWN_KEYS`. */
  name: string;
  own: KeySet;
}

function recall(): KeyChoice {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "") as KeyChoice;
    const isKnown = stored.name === OWN_KEYS || PRESETS.has(stored.name);
    if (isKnown && DIRECTIONS.every((direction) => typeof stored.own[direction] === "string")) return stored;
  } catch {
    // Nothing readable is stored, so use the default.
  }
  return { name: USUAL_KEYS, own: WASD };
}

export function keySetsOf({ name, own }: KeyChoice): KeySet[] {
  return PRESETS.get(name) ?? [own];
}

export function useKeyChoice(): [KeyChoice, (choice: KeyChoice) => void] {
  const [choice, setChoice] = useState(recall);
  function choose(next: KeyChoice): void {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(next));
    setChoice(next);
  }
  return [choice, choose];
}
