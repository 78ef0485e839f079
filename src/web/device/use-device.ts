import { useApolloClient } from "@apollo/client/react";
import { useEffect } from "react";
import { AddPushSubscription, type MeQuery } from "../generated/operations.ts";
import { keepLastSeen } from "./last-seen.ts";
import { inputOf, subscriptionHere } from "./push.ts";

/** Keeps the device up to date. `fresh` is the server's latest answer, and is undefined while another is awaited. */
export function useDevice(fresh: MeQuery | undefined, viewerId: string | undefined): void {
  const client = useApolloClient();
  useEffect(() => fresh && keepLastSeen(fresh), [fresh]);
  // A browser may replace its subscription, and a restored server may not know it.
  useEffect(() => {
    if (!viewerId) return;
    void subscriptionHere()
      .then((own) => own && client.mutate({ mutation: AddPushSubscription, variables: { input: inputOf(own) } }))
      .catch(() => undefined);
  }, [client, viewerId]);
}
