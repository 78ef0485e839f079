import { ApolloClient, ApolloLink, HttpLink, makeVar } from "@apollo/client";
import { ErrorLink } from "@apollo/client/link/error";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { lookForUpgrade } from "../device/upgrades.ts";
import { createCache } from "./cache.ts";
import { failureOf } from "./failure.ts";
import { keepListLength } from "./keep-list-length.ts";
import { refresh, trackQueries } from "./refresh.ts";
import { createSafeRetryLink } from "./safe-retries.ts";
import { dropRefusedToken, tokenVar } from "./token.ts";

const MAX_RETRY_MILLISECONDS = 5000;
const NORMAL_CLOSURE = 1000;

export const isReconnectingVar = makeVar(false);

/** Each token gets its own client, so that no player's data stays in the cache for the next one. */
export function createApolloClient(token: string | null): ApolloClient {
  const headers: Record<string, string> = token === null ? {} : { authorization: `Bearer ${token}` };
  const socket = createClient({
    url: `${location.origin.replace("http", "ws")}/graphql`,
    connectionParams: headers,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: (retries) =>
      new Promise((resolve) =>
        setTimeout(resolve, Math.min(250 * 2 ** retries, MAX_RETRY_MILLISECONDS) * (0.5 + Math.random())),
      ),
    on: {
      closed: (event) => void isReconnectingVar((event as CloseEvent).code !== NORMAL_CLOSURE && tokenVar() === token),
      connected(_socket, _payload, wasRetry) {
        isReconnectingVar(false);
        // The server does not replay missed updates, so refetch after reconnecting.
        if (wasRetry) void Promise.all([refresh(client), lookForUpgrade()]);
      },
    },
  });

  const logOutWhenRefused = new ErrorLink(({ error }) => {
    if (failureOf(error).code === "UNAUTHENTICATED") dropRefusedToken(token);
  });
  const transport = ApolloLink.split(
    (operation) =>
      operation.operationType === OperationTypeNode.SUBSCRIPTION || operation.getContext().overSocket === true,
    new GraphQLWsLink(socket),
    createSafeRetryLink(token !== null).concat(new HttpLink({ uri: "/graphql", headers })),
  );
  const client = new ApolloClient({
    link: ApolloLink.from([logOutWhenRefused, trackQueries, keepListLength, transport]),
    cache: createCache(),
    defaultOptions: {
      watchQuery: {
        fetchPolicy: "cache-and-network",
        nextFetchPolicy: (policy, { reason, initialFetchPolicy }) =>
          reason === "variables-changed" ? initialFetchPolicy : policy === "cache-and-network" ? "cache-first" : policy,
      },
    },
  });
  return client;
}
