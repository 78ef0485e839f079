import { hash } from "node:crypto";
import { createClient } from "graphql-sse";
import { SubscriptionClient } from "subscriptions-transport-ws";
import { onTestFinished } from "vitest";
import WebSocket from "ws";
import type { Client } from "./client.ts";

export const persisted = (query: string) => ({ persistedQuery: { version: 1, sha256Hash: hash("sha256", query) } });

export function sendByGet(client: Client, params: object) {
  const texts = Object.entries(params).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return client.fetch(`/graphql?${new URLSearchParams(texts)}`);
}

/** A real graphql-sse client, disposed of when the test ends. */
export function connectByEvents(client: Client, options = {}) {
  const events = createClient({
    url: "/graphql",
    fetchFn: (path, init) => client.fetch(path, init),
    retryAttempts: 0,
    ...options,
  });
  onTestFinished(() => events.dispose());
  return events;
}

/** A real subscriptions-transport-ws client, closed when the test ends. */
export function connectByLegacySocket({ server, token }: Client, connectionParams: object = { authorization: token }) {
  const socket = new SubscriptionClient(`${server.url.replace("http", "ws")}/graphql`, { connectionParams }, WebSocket);
  onTestFinished(() => socket.close());
  return {
    socket,
    firstResult: (query: string) => new Promise((next, error) => socket.request({ query }).subscribe({ next, error })),
  };
}
