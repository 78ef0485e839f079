import { DAY, SECOND } from "./clock.ts";
import { VERSION } from "./package.ts";

const TIMEOUT = 10 * SECOND;

/** Sends a request to an outside service. It follows no redirect, and its error names the cause. */
export function sendRequest(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT) }).catch((error: unknown) => {
    // The error itself says only "fetch failed".
    throw error instanceof Error && error.cause instanceof Error ? error.cause : error;
  });
}

/** `Retry-After` holds seconds or a date. Discord repeats it in the body, though not always in seconds. */
export function requestedPause(headers: Headers, body: unknown, now: Date): number | undefined {
  const asked = headers.get("retry-after") ?? String((body as { retry_after?: number } | null)?.retry_after);
  const pause = /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - now.getTime();
  return Number.isNaN(pause) ? undefined : Math.min(Math.max(Math.ceil(pause), SECOND), DAY);
}

export function discordUserAgent({ publicUrl }: { publicUrl: string | null }): string {
  return `DiscordBot (${publicUrl ?? "Guildhall"}, ${VERSION})`;
}
