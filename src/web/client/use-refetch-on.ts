import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useSubscription } from "@apollo/client/react";
import { useEffect } from "react";
import { refresh } from "./create-client.ts";

const RETRY_MILLISECONDS = 5000;

/** Refetches the queries on the screen whenever a subscription sends an update. A refused subscription is retried. */
export function useRefetchOn<Data, Variables extends OperationVariables>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  onNews?: (news: Data) => void,
): void {
  const { error, restart } = useSubscription<Data, OperationVariables>(subscription, {
    variables,
    onData({ client, data: { data } }) {
      if (data) onNews?.(data);
      refresh(client);
    },
  });
  useEffect(() => {
    const timer = error && setTimeout(restart, RETRY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [error]);
}
