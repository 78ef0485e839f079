import { createClient } from "graphql-ws";
import { expect, onTestFinished } from "vitest";
import WebSocket from "ws";
import { type Client, type Operation, textOf } from "./client.ts";

/** A real graphql-ws connection with the client's token, closed when the test ends. */
export function connect({ server, token }: Client) {
  let raw: WebSocket;
  const client = createClient({
    url: `${server.url.replace("http", "ws")}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: token ? { authorization: `Bearer ${token}` } : {},
    lazy: false,
    retryAttempts: 0,
    onNonLazyError: () => {},
    on: { opened: (socket) => (raw = socket) },
  });
  onTestFinished(() => raw?.terminate());

  function subscribe<Data, Variables>(
    operation: Operation<Data, Variables>,
    variables?: Variables,
    operationName?: string,
  ) {
    let taken = 0;
    const stream = {
      results: [],
      isOver: false,
      /** The next whole result. */
      async next() {
        await expect.poll(() => stream.results.length).toBeGreaterThan(taken);
        return stream.results[taken++];
      },
      /** The root field of the next result, which must have no errors. */
      async value(): Promise<Data[keyof Data]> {
        const { data, errors } = await stream.next();
        expect(errors).toBeUndefined();
        return Object.values(data)[0];
      },
      ended: () => expect.poll(() => stream.isOver).toBe(true),
      stop: client.subscribe(
        { query: textOf(operation), variables, operationName },
        {
          next: (result) => stream.results.push(result),
          error: (errors) => stream.results.push({ errors }) && (stream.isOver = true),
          complete: () => (stream.isOver = true),
        },
      ),
    };
    return stream;
  }

  /** Once a query that was sent later has been answered, the subscriptions before it are listening. */
  const settle = () => subscribe("{ regions { id } }").next();

  async function listen<Data, Variables>(operation: Operation<Data, Variables>, variables?: Variables) {
    const stream = subscribe(operation, variables);
    await settle();
    return stream;
  }

  return { subscribe, listen, settle, raw: () => raw };
}
