import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient, useSubscription } from "@apollo/client/react";
import { clamp } from "es-toolkit";
import { useEffect } from "react";
import { DAY } from "../ui/format.ts";
import { refresh } from "./refresh.ts";

const RETRY_MILLISECONDS = 5000;
/** Coming back to a tab fires two events. */
const SAME_RETURN_MILLISECONDS = 300;

/** Calls `onNews` with each update of a subscription. A refused subscription is retried. */
export function useNews<Data, Variables extends OperationVariables>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  onNews: (news: Data) => void,
): void {
  const { error, restart } = useSubscription<Data, OperationVariables>(subscription, {
    variables,
    onData: ({ data: { data } }) => void (data && onNews(data)),
  });
  useEffect(() => {
    const timer = error && setTimeout(restart, RETRY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [error]);
}

/** Refetches the queries on the screen whenever a subscription sends an update. */
export function useRefetchOn<Data, Variables extends OperationVariables>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  onNews?: (news: Data) => void,
): void {
  const client = useApolloClient();
  useNews(subscription, variables, (news) => {
    onNews?.(news);
    void refresh(client);
  });
}

/** Refetches the queries on the screen once an instant has passed, and goes on until the caller has none to wait for. */
export function useRefetchAt(instant: string | null | undefined): void {
  const client = useApolloClient();
  useEffect(() => {
    if (!instant) return;
    // The server's clock may be behind this one, and a timer does not count the time that a device sleeps.
    const check = (): void => void (Date.now() >= Date.parse(instant) && refresh(client));
    const timer = setInterval(check, RETRY_MILLISECONDS);
    // Seats may go in the first seconds of a sign-up, so the instant itself is not left to that beat.
    const punctual = setTimeout(check, clamp(Date.parse(instant) - Date.now() + 50, 0, DAY));
    return () => {
      clearInterval(timer);
      clearTimeout(punctual);
    };
  }, [client, instant]);
}

/** Refetches the queries on the screen whenever the user or the network comes back. */
export function useRefetchOnReturn(): void {
  const client = useApolloClient();
  useEffect(() => {
    let returnedAt = -Infinity;
    function onReturn({ timeStamp }: Event): void {
      if (document.hidden || timeStamp - returnedAt < SAME_RETURN_MILLISECONDS) return;
      returnedAt = timeStamp;
      void refresh(client);
    }
    const listening = new AbortController();
    for (const type of ["focus", "online"]) addEventListener(type, onReturn, { signal: listening.signal });
    document.addEventListener("visibilitychange", onReturn, { signal: listening.signal });
    return () => listening.abort();
  }, [client]);
}
