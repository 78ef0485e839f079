import { failureInBody } from "./failure.ts";
import { dropRefusedToken, tokenVar } from "./token.ts";

/** Calls one of the plain routes with the player's token. */
export async function fetchRoute(
  url: string,
  options: RequestInit & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const token = tokenVar();
  const response = await fetch(url, {
    ...options,
    headers: { ...options.headers, authorization: `Bearer ${token ?? ""}` },
  });
  if (response.status === 401) dropRefusedToken(token);
  if (!response.ok) throw failureInBody(await response.text());
  return response;
}
