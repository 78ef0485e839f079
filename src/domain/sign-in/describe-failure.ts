import { uniq } from "es-toolkit";
import { clip } from "../../common/clip.ts";
import { messageOf } from "../../common/errors.ts";

const MAX_PART_LENGTH = 300;

/** openid-client spreads these over a chain of causes, among others that hold codes and tokens. */
interface Detail {
  cause?: unknown;
  error?: unknown;
  error_description?: unknown;
  expected?: unknown;
  attribute?: unknown;
  claim?: unknown;
  body?: { issuer?: unknown };
  claims?: { iss?: unknown };
  parameters?: unknown;
}

/** Returns the issuer that the provider named in its metadata, its ID token or its redirect, if that is the fault. */
function wrongIssuerIn({ attribute, claim, body, claims, parameters }: Detail): unknown {
  if (attribute === "issuer") return body?.issuer;
  if (claim === "iss") return claims?.iss;
  return parameters instanceof URLSearchParams ? parameters.get("iss") : undefined;
}

async function partsOf(thrown: unknown): Promise<unknown[]> {
  if (typeof thrown !== "object" || thrown === null) return [];
  const detail: Detail & { response?: unknown } = thrown;
  const { error, error_description: description, expected, cause, response } = detail;
  const issuer = wrongIssuerIn(detail);
  // With a `WWW-Authenticate` header, the library leaves the provider's explanation unread.
  const body: unknown = response instanceof Response ? await response.json().catch(() => null) : null;
  return [
    thrown instanceof Error && messageOf(thrown),
    error,
    description,
    typeof issuer === "string" &&
      typeof expected === "string" &&
      `the issuer should be ${expected}, but the provider says ${issuer}`,
    ...(await partsOf(body)),
    ...(await partsOf(cause)),
  ];
}

/** Words a failed sign-in for the log, with the provider's own explanation. */
export async function describeFailure(thrown: unknown): Promise<string> {
  const parts = (await partsOf(thrown)).filter((part) => typeof part === "string");
  return uniq(parts.map((part) => clip(part, MAX_PART_LENGTH))).join(": ");
}
