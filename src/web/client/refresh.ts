import { type ApolloClient, ApolloLink } from "@apollo/client";
import { delay } from "es-toolkit";
import { OperationTypeNode } from "graphql";
import { defer, finalize } from "rxjs";

/** A query that hangs holds up a refresh no longer than this. */
const MAX_WAIT_MILLISECONDS = 5000;

const queriesInFlight = new Set<Promise<void>>();
let next: Promise<void> | undefined;

export const trackQueries = new ApolloLink((operation, forward) => {
  if (operation.operationType !== OperationTypeNode.QUERY) return forward(operation);
  return defer(() => {
    let settle: () => void;
    const query = new Promise<void>((resolve) => (settle = resolve));
    queriesInFlight.add(query);
    return forward(operation).pipe(finalize(() => void (queriesInFlight.delete(query) && settle())));
  });
});

async function refetchWhenIdle(client: ApolloClient): Promise<void> {
  // Apollo would merge a refetch into the same query in flight, whose answer may be older than the change.
  await Promise.race([Promise.all(queriesInFlight), delay(MAX_WAIT_MILLISECONDS)]);
  await delay(0);
  next = undefined;
  // Each view shows its own failure.
  await client.refetchQueries({ include: "active" }).catch(() => undefined);
  // React renders the answers before the next task.
  await delay(0);
}

/** Refetches every query on the screen, and resolves once it shows what the server held at the call or later. */
export function refresh(client: ApolloClient): Promise<void> {
  return (next ??= refetchWhenIdle(client));
}
