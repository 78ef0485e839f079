import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { failureOf } from "./failure.ts";
import { refresh } from "./refresh.ts";

/** These refusals mean that the screen offered something which is no longer possible. */
const OUT_OF_DATE = ["CONFLICT", "NOT_FOUND", "FORBIDDEN", "SESSION_FULL", "STALE_MOVE"];

export type Mutate = <Data, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Data>;

/**
 * Runs a mutation, and resolves once the screen shows its result, since the cache cannot know which lists changed. Turn
 * `refreshes` off when the reply holds all that changed, or when the page is left.
 */
export function useMutate({ refreshes = true } = {}): Mutate {
  const client = useApolloClient();
  return async <Data, Variables extends OperationVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: Variables,
  ) => {
    const { data } = await client
      .mutate<Data, OperationVariables>({ mutation, variables })
      .catch(async (error: unknown) => {
        if (OUT_OF_DATE.includes(failureOf(error).code ?? "")) await refresh(client);
        throw error;
      });
    if (refreshes) await refresh(client);
    return data as Data;
  };
}
