import { union, uniq } from "es-toolkit";
import type { Configuration } from "openid-client";
import { digest } from "../../common/secrets.ts";
import { API_BUDGETS } from "../core/rate-limits.ts";
import { addressSender, type Scope } from "../core/scope.ts";
import { perApp, type Services } from "../core/services.ts";
import { describeFailure } from "./describe-failure.ts";
import { signInUrlOf, type Provider } from "./providers.ts";
import { issueTicket } from "./tickets.ts";

// A browser is sent to its provider and comes back. All that ties the two together is a secret that the browser keeps,
// so any server can take the way back.

export type SignInFailure = "declined" | "expired" | "failed";

/** A server that offers no sign-in never loads the library. */
const loadLibrary = (): Promise<typeof import("openid-client")> => import("openid-client");

/** A step costs this many rate limit points, since it may call the provider. A small query costs 500. */
const STEP_COST = 5000;

const configurationCache = perApp(() => new Map<string, Configuration[]>());

/** A provider that is down does not stop the server's start, and is asked again at the next sign-in. */
async function configurationsOf(services: Services, provider: Provider): Promise<Configuration[]> {
  const known = configurationCache(services);
  const configurations = known.get(provider.key) ?? (await provider.configure(await loadLibrary()));
  known.set(provider.key, configurations);
  return configurations;
}

/** Providers word this in many ways. Only `invalid_grant` shows that the client was accepted. */
function mayBeRefusalOfClient(thrown: unknown): boolean {
  const { status, error } = thrown as { status?: unknown; error?: unknown };
  return (status === 400 || status === 401) && error !== "invalid_grant";
}

/** Tries the provider's configurations until one is accepted, and begins with that one next time. */
async function withAcceptedConfiguration<Result>(
  services: Services,
  provider: Provider,
  request: (configuration: Configuration) => Promise<Result>,
): Promise<[Configuration, Result]> {
  const all = await configurationsOf(services, provider);
  const failures: unknown[] = [];
  for (const configuration of all) {
    try {
      const result = await request(configuration);
      configurationCache(services).set(provider.key, union([configuration], all));
      return [configuration, result];
    } catch (error) {
      if (failures.length === 0 && !mayBeRefusalOfClient(error)) throw error;
      failures.push(error);
    }
  }
  throw new AggregateError(failures);
}

function checksOf({ key }: Provider, secret: string): Record<"state" | "nonce" | "verifier", string> {
  const derive = (use: string): string => digest(`${use} ${key} ${secret}`);
  return { state: derive("state"), nonce: derive("nonce"), verifier: derive("verifier") };
}

function callbackUrlOf(services: Services, { key }: Provider): string {
  return `${signInUrlOf(services, key)}/callback`;
}

async function fail({ log }: Services, { key }: Provider, thrown: unknown): Promise<{ failure: SignInFailure }> {
  const { error, error_description: description } = thrown as Record<string, unknown>;
  const failure = error === "access_denied" ? "declined" : "failed";
  // A provider also denies access by a rule of its own, which only its description tells.
  if (failure === "failed" || description !== undefined) {
    const reasons = await Promise.all(
      (thrown instanceof AggregateError ? thrown.errors : [thrown]).map(describeFailure),
    );
    log.warn({ provider: key, reason: uniq(reasons).join("; ") }, `sign-in ${failure}`);
  }
  return { failure };
}

export async function beginSignIn(
  scope: Scope,
  provider: Provider,
  secret: string,
): Promise<{ url: string } | { failure: SignInFailure }> {
  await scope.rateLimits.spend(API_BUDGETS.requests, addressSender(scope.address), STEP_COST);
  const { state, nonce, verifier } = checksOf(provider, secret);
  const library = await loadLibrary();
  try {
    const [configuration] = (await configurationsOf(scope, provider)) as [Configuration];
    const url = library.buildAuthorizationUrl(configuration, {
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
  await scope.rateLimits.spend(API_BUDGETS.requests, addressSender(scope.address), STEP_COST);
  const { state, nonce, verifier } = checksOf(provider, secret ?? "");
  if (!secret || answer.get("state") !== state) return { failure: "expired" };
  const library = await loadLibrary();
  try {
    const url = new URL(`${callbackUrlOf(scope, provider)}?${answer.toString()}`);
    const checks = {
      expectedState: state,
      pkceCodeVerifier: verifier,
      ...(provider.hasIdToken && { expectedNonce: nonce }),
    };
    const [configuration, tokens] = await withAcceptedConfiguration(scope, provider, (tried) =>
      library.authorizationCodeGrant(tried, url, checks),
    );
    return { ticket: await issueTicket(scope, provider, await provider.readProfile(library, configuration, tokens)) };
  } catch (error) {
    return fail(scope, provider, error);
  }
}
