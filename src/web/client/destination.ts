import { NavigationType } from "react-router";

const KEY = "guildhall.destination";
/** A guest may have to wait for an admin's reset link. */
const KEPT_MILLISECONDS = 24 * 60 * 60 * 1000;

const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
let hasUsedHistory = arrival?.type === "back_forward";
addEventListener("popstate", () => (hasUsedHistory = true), { capture: true });

/** Tells whether Back or Forward led here. The router reports a page's first load in the same way. */
export function cameThroughHistory(navigation: NavigationType): boolean {
  return navigation === NavigationType.Pop && hasUsedHistory;
}

/** Returns the page that a guest tried to open, in this tab or another. */
export function waitingDestination(): string | null {
  const [, until, path = null] = /^(\d+) (\/(?![/\\]).*)/.exec(localStorage.getItem(KEY) ?? "") ?? [];
  return Number(until) > Date.now() ? path : null;
}

export function isInvitation(path: string | null): boolean {
  return path?.startsWith("/invite#") ?? false;
}

/** An invitation outlasts a look at the menu's other pages, since the guest may have no other copy of it. */
export function rememberDestination(path: string): void {
  if (path === "/" || (isInvitation(waitingDestination()) && !isInvitation(path))) return;
  localStorage.setItem(KEY, `${Date.now() + KEPT_MILLISECONDS} ${path}`);
}

export function forgetDestination(): void {
  localStorage.removeItem(KEY);
}
