import type { WebsocketHandler } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import { type ExecutionArgs, type ExecutionResult, type FormattedExecutionResult, GraphQLError } from "graphql";
import { makeServer } from "graphql-ws";
import { Refusal } from "../common/errors.ts";
import { type DocumentCache, parseDocument } from "../api/operation/document-cache.ts";
import type { Reporter } from "../api/operation/format-error.ts";
import { type Admitted, formatFailure, type Operations } from "../api/operation/operations.ts";
import { subscribe } from "../api/operation/subscribe.ts";
import { summarize } from "../api/operation/summary.ts";
import { clientOf, reporterOf } from "./client.ts";
import { serveSocket } from "./serve-socket.ts";

const MAX_SOCKETS = 10_000;
const MAX_OPERATIONS = 250;

const SWITCHING_PROTOCOLS = 101;
const TRY_AGAIN_LATER = 1013;

/** What `onSubscribe` hands to `execute` and `subscribe`, in the place of a context. */
interface Ticket {
  admitted: Admitted;
  reporter: Reporter;
  observe: (result: FormattedExecutionResult) => void;
}

function ticketOf({ contextValue }: ExecutionArgs): Ticket {
  return contextValue as Ticket;
}

/** graphql-ws speaks the protocol. Queries, mutations and subscriptions all go through `Operations`. */
export function createSocketHandler(operations: Operations, documents: DocumentCache): WebsocketHandler {
  const protocol = makeServer<Record<string, unknown> | undefined, { request: FastifyRequest }>({
    async onSubscribe(
      { connectionParams, subscriptions, extra: { request } },
      _id,
      { query, operationName, variables },
    ) {
      const reporter = reporterOf(request);
      const authorization = connectionParams?.authorization ?? connectionParams?.Authorization;
      const client = { ...clientOf(request), ...(typeof authorization === "string" && { authorization }) };
      const started = performance.now();
      let admitted: Admitted | undefined;
      const observe: Ticket["observe"] = (result) =>
        request.server.observe(request, {
          route: "websocket",
          status: SWITCHING_PROTOCOLS,
          durationMs: performance.now() - started,
          ...summarize(admitted ?? {}, result),
        });
      try {
        if (Object.keys(subscriptions).length > MAX_OPERATIONS) {
          throw new Refusal("TOO_COMPLEX", `This socket has ${MAX_OPERATIONS} operations running. End one first.`);
        }
        admitted = await operations.admit(
          { document: parseDocument(documents, query), operationName, variables },
          client,
        );
        return {
          schema: operations.schema,
          document: admitted.document,
          operationName,
          contextValue: { admitted, reporter, observe },
        };
      } catch (error) {
        const failure = formatFailure(error, reporter);
        observe(failure);
        // Returned, because closing the socket would not stop the operation.
        return (failure.errors ?? []).map((formatted) =>
          Object.assign(new GraphQLError(formatted.message), { toJSON: () => formatted }),
        );
      }
    },
    async execute(args) {
      const { admitted, reporter, observe } = ticketOf(args);
      const result = await operations.run(admitted, reporter);
      observe(result);
      return result as ExecutionResult;
    },
    subscribe(args) {
      const { admitted, reporter, observe } = ticketOf(args);
      observe({});
      return subscribe(operations, admitted, reporter) as Promise<ExecutionResult>;
    },
    // The results are formatted already.
    onNext: (_context, _id, _payload, _args, result) => result,
  });

  return function (socket, request) {
    if (this.websocketServer.clients.size > MAX_SOCKETS) return socket.close(TRY_AGAIN_LATER, "Too many connections");
    serveSocket(protocol, socket, request);
  };
}
