import { failureInBody } from "./failure.ts";
import { setToken, tokenVar } from "./token.ts";

/** Calls one of the plain routes with the player's token. */
export async function fetchRoute(url: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, { ...options, headers: { authorization: `Bearer ${tokenVar() ?? ""}` } });
  if (response.status === 401) setToken(null);
  if (!response.ok) throw failureInBody(await response.text());
  return response;
}
