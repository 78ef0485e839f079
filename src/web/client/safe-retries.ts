import { ApolloLink } from "@apollo/client";
import { RetryLink } from "@apollo/client/link/retry";
import { OperationTypeNode } from "graphql";
import { tap } from "rxjs";

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** After these the server has not said whether the mutation ran, or would run it on a repeat. */
const UNDECIDED = ["UNAVAILABLE", "RATE_LIMITED", "INTERNAL_SERVER_ERROR"];

/**
 * A mutation that got no answer keeps its key, so pressing the button again cannot act twice. Other values make another
 * request, and once any mutation is answered the user has moved on.
 */
function createKeyLink(): ApolloLink {
  const unanswered = new Map<string, string>();
  return new ApolloLink((operation, forward) => {
    const request = JSON.stringify([operation.operationName, operation.variables]);
    const key = unanswered.get(request) ?? randomKey();
    operation.setContext({ headers: { "idempotency-key": key } });
    return forward(operation).pipe(
      tap({
        next({ errors = [] }) {
          if (errors.some(({ extensions }) => UNDECIDED.includes(String(extensions?.code))))
            unanswered.set(request, key);
          else unanswered.clear();
        },
        error: () => unanswered.set(request, key),
      }),
    );
  });
}

/** `fetch` throws a TypeError when no reply came, in which case the mutation may or may not have run. */
const retryIfUnanswered = new RetryLink({ attempts: { max: 3, retryIf: (error) => error instanceof TypeError } });

/** Sends each mutation with a key. The server ignores a guest's key, so only a player's are sent again. */
export function createSafeRetryLink(isLoggedIn: boolean): ApolloLink {
  const addKey = createKeyLink();
  return ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.MUTATION,
    isLoggedIn ? addKey.concat(retryIfUnanswered) : addKey,
  );
}
