import type { Configuration } from "openid-client";
import { messageOf } from "../../common/errors.ts";
import { digest } from "../../common/secrets.ts";
import type { Scope } from "../core/scope.ts";
import { perApp, type Services } from "../core/services.ts";
import { type Provider, signInUrlOf } from "./providers.ts";
import { issueTicket } from "./tickets.ts";

// A browser is sent to its provider and comes back. All that ties the two together is a secret that the browser keeps,
// so any server can take the way back.

export type SignInFailure = "declined" | "expired" | "failed";

/** A server that offers no sign-in never loads the library. */
const loadLibrary = (): Promise<typeof import("openid-client")> => import("openid-client");

const configurationsOf = perApp(() => new Map<string, Configuration>());

/** A provider that is down does not stop the server's start, and is asked again at the next sign-in. */
async function configurationOf(services: Services, provider: Provider): Promise<Configuration> {
  const known = configurationsOf(services);
  const configuration = known.get(provider.key) ?? (await provider.configure(await loadLibrary()));
  known.set(provider.key, configuration);
  return configuration;
}

function checksOf({ key }: Provider, secret: string): Record<"state" | "nonce" | "verifier", string> {
  const derive = (use: string): string => digest(`${use} ${key} ${secret}`);
  return { state: derive("state"), nonce: derive("nonce"), verifier: derive("verifier") };
}

function callbackUrlOf(services: Services, { key }: Provider): string {
  return `${signInUrlOf(services, key)}/callback`;
}

function fail({ log }: Services, { key }: Provider, thrown: unknown): { failure: SignInFailure } {
  const { error, cause } = thrown as { error?: unknown; cause?: unknown };
  if (error === "access_denied") return { failure: "declined" };
  const reasons = [messageOf(thrown), typeof error === "string" && error, cause instanceof Error && messageOf(cause)];
  log.warn({ provider: key, reason: reasons.filter(Boolean).join(": ") }, "sign-in failed");
  return { failure: "failed" };
}

export async function beginSignIn(
  scope: Scope,
  provider: Provider,
  secret: string,
): Promise<{ url: string } | { failure: SignInFailure }> {
  await scope.rateLimits.spend("signInStepsFromAddress", scope.address);
  const { state, nonce, verifier } = checksOf(provider, secret);
  const library = await loadLibrary();
  try {
    const url = library.buildAuthorizationUrl(await configurationOf(scope, provider), {
      redirect_uri: callbackUrlOf(scope, provider),
      scope: provider.scope,
      state,
      code_challenge: await library.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(provider.hasIdToken && { nonce }),
    });
    return { url: url.href };
  } catch (error) {
    return fail(scope, provider, error);
  }
}

/** Turns the provider's answer into a ticket for `finishSignIn` or `linkIdentity`. */
export async function completeSignIn(
  scope: Scope,
  provider: Provider,
  secret: string | undefined,
  answer: URLSearchParams,
): Promise<{ ticket: string } | { failure: SignInFailure }> {
  await scope.rateLimits.spend("signInStepsFromAddress", scope.address);
  const { state, nonce, verifier } = checksOf(provider, secret ?? "");
  if (!secret || answer.get("state") !== state) return { failure: "expired" };
  const library = await loadLibrary();
  try {
    const configuration = await configurationOf(scope, provider);
    const tokens = await library.authorizationCodeGrant(
      configuration,
      new URL(`${callbackUrlOf(scope, provider)}?${answer.toString()}`),
      { expectedState: state, pkceCodeVerifier: verifier, ...(provider.hasIdToken && { expectedNonce: nonce }) },
    );
    return { ticket: await issueTicket(scope, provider, await provider.readProfile(library, configuration, tokens)) };
  } catch (error) {
    return fail(scope, provider, error);
  }
}
