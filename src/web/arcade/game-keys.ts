import { useEffect, useEffectEvent } from "react";

export type Direction = "UP" | "LEFT" | "DOWN" | "RIGHT";

/** Maps each direction to its key, as `keyOf` names it. */
export type KeySet = Record<Direction, string>;

export const DIRECTIONS: Direction[] = ["UP", "LEFT", "DOWN", "RIGHT"];
export const WASD: KeySet = { UP: "w", LEFT: "a", DOWN: "s", RIGHT: "d" };
export const ARROWS: KeySet = { UP: "arrowup", LEFT: "arrowleft", DOWN: "arrowdown", RIGHT: "arrowright" };

const KEY_LABELS: Record<string, string> = {
  arrowup: "↑",
  arrowleft: "←",
  arrowdown: "↓",
  arrowright: "→",
  " ": "Space",
};

export function keyOf({ key }: { key: string }): string {
  return key.toLowerCase();
}

export function keyLabel(key: string): string {
  return KEY_LABELS[key] ?? key.toUpperCase();
}

export function directionOf(key: string, sets: KeySet[]): Direction | undefined {
  return DIRECTIONS.find((direction) => sets.some((set) => set[direction] === key));
}

/** Accepts a character or an arrow with no modifier. Other keys, such as Tab, are left to the browser. */
export function isGameKey(event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return event.key.length === 1 || event.key.startsWith("Arrow");
}

function isForControl({ target, key }: KeyboardEvent): boolean {
  const controls = `input, textarea, dialog${key === " " ? ", select, button:not([data-repeats] *)" : ""}`;
  return target instanceof Element && target.closest(controls) !== null;
}

/** Listens for the game's keys anywhere on the page, except in a text field or a dialog. */
export function useGameKeys(onPress: (event: KeyboardEvent) => void, isActive = true): void {
  useWindowEvent("keydown", (event) => {
    if (!isActive || isForControl(event) || !isGameKey(event)) return;
    // The list or button that was used last still has the focus, and would take this key or the next Space.
    if (event.target instanceof HTMLSelectElement) event.preventDefault();
    if (event.target instanceof HTMLElement && event.target.matches("select, button")) event.target.blur();
    onPress(event);
  });
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  onEvent: (event: WindowEventMap[Name]) => void,
): void {
  const listener = useEffectEvent(onEvent);
  useEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}
