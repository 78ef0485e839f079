import { makeVar } from "@apollo/client";
import { forgetLastSeen } from "../device/last-seen.ts";
import { endPushesHere } from "../device/push.ts";
import { forgetDestination, waitingDestination } from "./destination.ts";
import { forgetTicket } from "./own-ticket.ts";

const KEY = "guildhall.token";

/** The whole app starts afresh whenever this changes, at the address that the browser then has. */
export const tokenVar = makeVar(localStorage.getItem(KEY));

/** The server has accepted the token as this player's. */
let viewerId: string | null = null;
/** This player was on this page when their login ran out. No one else is led there. */
let interrupted: { playerId: string; path: string } | null = null;

export function currentPath(): string {
  return location.pathname + location.search + location.hash;
}

function changeToken(token: string | null, path: string): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
  viewerId = null;
  if (tokenVar() !== null) {
    forgetLastSeen();
    void endPushesHere().catch(() => undefined);
  }
  forgetTicket();
  history.replaceState(null, "", path);
  tokenVar(token);
}

export function noteViewer(id: string): void {
  viewerId = id;
}

export function beginLogin({ token, player }: { token: string; player: { id: string } }): void {
  const path = waitingDestination() ?? (interrupted?.playerId === player.id ? interrupted.path : "/");
  forgetDestination();
  interrupted = null;
  changeToken(token, path);
}

export function endLogin(): void {
  forgetDestination();
  interrupted = null;
  changeToken(null, "/login");
  void fetch("/forget-browser", { method: "POST" }).catch(() => undefined);
}

/** A token that was dead when the page opened leaves a guest with the link that they followed. */
export function dropRefusedToken(token: string | null): void {
  if (token === null || token !== tokenVar()) return;
  interrupted = viewerId === null ? null : { playerId: viewerId, path: currentPath() };
  changeToken(null, interrupted ? "/login" : currentPath());
}

/** Logging in or out in one tab does the same in all tabs, and in a page that the browser kept for going back. */
function followOtherTabs(): void {
  const token = localStorage.getItem(KEY);
  if (token !== tokenVar()) changeToken(token, tokenVar() === null ? currentPath() : "/login");
}

addEventListener("storage", followOtherTabs);
addEventListener("pageshow", followOtherTabs);
