import { useLocation } from "react-router";

/** Returns the code with which this page was opened. It comes after the `#`, which reaches no server's log. */
export function useInviteCode(): string | undefined {
  return useLocation().hash.slice(1) || undefined;
}

export function withInviteCode(path: string, inviteCode: string | null | undefined): string {
  return inviteCode ? `${path}#${inviteCode}` : path;
}
