import { useApolloClient, useQuery } from "@apollo/client/react";
import { useEffect } from "react";
import { AddPushSubscription, ComingSessions } from "../generated/operations.ts";
import { keepLastSeen } from "./last-seen.ts";
import { inputOf, subscriptionHere } from "./push.ts";

/** Keeps a member's device up to date. */
export function useDevice(): void {
  const client = useApolloClient();
  const { data, loading, error } = useQuery(ComingSessions, { fetchPolicy: "no-cache" });
  const fresh = loading || error ? undefined : data;
  useEffect(() => fresh && keepLastSeen(fresh.sessions.nodes), [fresh]);
  // A browser may replace its subscription, and a restored server may not know it.
  useEffect(() => {
    void subscriptionHere()
      .then((own) => own && client.mutate({ mutation: AddPushSubscription, variables: { input: inputOf(own) } }))
      .catch(() => undefined);
  }, [client]);
}
