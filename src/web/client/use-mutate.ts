import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { refresh } from "./create-client.ts";

export type Mutate = <Data, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Data>;

/**
 * Runs a mutation and then refetches the queries on the screen, since the cache cannot know which lists changed. Turn
 * `refreshes` off when the reply holds all that changed, so that long lists keep their pages.
 */
export function useMutate({ refreshes = true } = {}): Mutate {
  const client = useApolloClient();
  return async <Data, Variables extends OperationVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: Variables,
  ) => {
    const { data } = await client.mutate<Data, OperationVariables>({ mutation, variables });
    if (refreshes) refresh(client);
    return data as Data;
  };
}
