import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { refresh } from "./create-client.ts";

export type Mutate = <Data, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Data>;

/**
 * Runs a mutation, then asks again for what is on the screen, since the cache cannot know which lists
 * it changed. Turn `refreshes` off where the reply holds all that changed: long lists then keep their pages.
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
