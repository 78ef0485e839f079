import { makeVar } from "@apollo/client";

const KEY = "guildhall.token";

export const tokenVar = makeVar(localStorage.getItem(KEY));

export function setToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
  tokenVar(token);
}

// Logging in or out in one tab does the same in all tabs.
addEventListener("storage", () => tokenVar(localStorage.getItem(KEY)));
