import { ApolloLink } from "@apollo/client";
import { RetryLink } from "@apollo/client/link/retry";
import { OperationTypeNode } from "graphql";

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

const addKey = new ApolloLink((operation, forward) => {
  operation.setContext({ headers: { "idempotency-key": randomKey() } });
  return forward(operation);
});

/** `fetch` throws a TypeError when no reply came, in which case the mutation may or may not have run. */
const retryIfUnanswered = new RetryLink({ attempts: { max: 3, retryIf: (error) => error instanceof TypeError } });

/** Sends each mutation with a key of its own. The server ignores a guest's key, so only a player's are sent again. */
export function createSafeRetryLink(isLoggedIn: boolean): ApolloLink {
  return ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.MUTATION,
    isLoggedIn ? addKey.concat(retryIfUnanswered) : addKey,
  );
}
