import { isPlainObject } from "es-toolkit";
import { GraphQLError, type ExecutionArgs, type ExecutionResult, type FormattedExecutionResult } from "graphql";
import { CloseCode, makeServer, type Server, type SubscribePayload } from "graphql-ws";
import { forbidden, Refusal } from "../../common/errors.ts";
import { badToken } from "../../domain/core/scope.ts";
import { createContext, tokenHashOf } from "../../graphql/context.ts";
import type { Reporter } from "../../graphql/operation/format-error.ts";
import { summarize } from "../../graphql/operation/log-summary.ts";
import type { Admitted, Operations } from "../../graphql/operation/operations.ts";
import { formatFailure, formatResult } from "../../graphql/operation/results.ts";
import { subscribe } from "../../graphql/operation/subscribe.ts";
import { reporterOf } from "../client.ts";
import type { StreamLimits } from "../stream-limits.ts";
import type { SocketConnection } from "./socket-connection.ts";

const MAX_OPERATIONS = 250;
/** An id is kept while its operation runs, and repeated in every update. */
const MAX_ID_LENGTH = 1000;
const SWITCHING_PROTOCOLS = 101;

/** `onSubscribe` passes this to `execute` and `subscribe` as their context value. */
interface OperationState {
  admitted: Admitted;
  reporter: Reporter;
  /** Logs the operation, and lets the socket close once the result is written. */
  finish: (result: FormattedExecutionResult) => void;
}

function stateOf({ contextValue }: ExecutionArgs): OperationState {
  return contextValue as OperationState;
}

/** Tools copy their HTTP headers into the connection's parameters, in whatever letter case the user typed. */
function authorizationIn(parameters: unknown): string | undefined {
  const entries: [string, unknown][] = isPlainObject(parameters) ? Object.entries(parameters) : [];
  const found = entries.find(([name, value]) => name.toLowerCase() === "authorization" && typeof value === "string");
  return found?.[1] as string | undefined;
}

/** Sets up graphql-ws so that queries, mutations and subscriptions all go through `Operations`. */
export function createProtocol(
  operations: Operations,
  limits: StreamLimits,
  corsOrigins: string[],
): Server<SocketConnection> {
  const allowedOrigins = new Set([...corsOrigins, operations.services.settings.publicUrl]);

  /** A browser lets any page open a socket, and leaves CORS to the server. */
  function isFromForeignPage({ request: { headers, host } }: SocketConnection): boolean {
    const { origin } = headers;
    if (origin === undefined || allowedOrigins.has("*") || allowedOrigins.has(origin)) return false;
    return URL.parse(origin)?.host !== host.toLowerCase();
  }

  async function admit(connection: SocketConnection, payload: SubscribePayload, running: number): Promise<Admitted> {
    if (connection.isClosing)
      throw new Refusal("UNAVAILABLE", "CLOSING", "This socket is closing, and did nothing. Reconnect.");
    if (running > MAX_OPERATIONS)
      throw new Refusal(
        "TOO_COMPLEX",
        "TOO_MANY_OPERATIONS",
        `This socket has ${MAX_OPERATIONS} operations running. End one first.`,
      );
    const { client, sender } = connection;
    const document = await operations.validDocument(payload.query, sender);
    const admitted = await operations.admit(
      { ...payload, document },
      createContext(operations.services, client),
      sender,
    );
    limits.assign(connection, admitted.sender);
    if (admitted.context.caller || !isFromForeignPage(connection)) return admitted;
    if (admitted.context.hasBadToken) throw badToken();
    throw forbidden(
      "FOREIGN_ORIGIN",
      "A page of another origin needs a token here, or its origin in GUILDHALL_CORS_ORIGINS.",
    );
  }

  return makeServer<Record<string, unknown> | undefined, SocketConnection>({
    onConnect(context) {
      const { connectionParams, extra: connection } = context;
      const authorization = authorizationIn(connectionParams) ?? authorizationIn(connectionParams?.headers);
      if (authorization !== undefined) connection.client.tokenHash = tokenHashOf(authorization);
      // graphql-ws would otherwise keep the parameters in memory for as long as the socket is open.
      Object.assign(context, { connectionParams: undefined });
      const identified = operations.senders.identify(connection.client, { alwaysLookUp: true });
      connection.holdMessages(identified.then((sender) => limits.assign(connection, sender)));
    },
    async onSubscribe({ subscriptions, extra: connection }, id, payload) {
      if (id.length > MAX_ID_LENGTH) connection.close(CloseCode.BadRequest, "The operation's id is too long");
      const { request } = connection;
      const reporter = reporterOf(request);
      const started = performance.now();
      const endOperation = connection.beginOperation();
      let admitted: Admitted | undefined;
      const finish: OperationState["finish"] = (result) => {
        endOperation();
        request.server.observe(request, {
          route: "websocket",
          status: SWITCHING_PROTOCOLS,
          durationMs: performance.now() - started,
          ...summarize(admitted ?? {}, result),
        });
      };
      try {
        admitted = await admit(connection, payload, Object.keys(subscriptions).length);
        return {
          schema: operations.schema,
          document: admitted.document,
          operationName: payload.operationName,
          contextValue: { admitted, reporter, finish },
        };
      } catch (error) {
        const failure = formatFailure(error, reporter);
        finish(failure);
        // Return the errors, since throwing would close the whole socket.
        return (failure.errors ?? []).map((formatted) =>
          Object.assign(new GraphQLError(formatted.message), { toJSON: () => formatted }),
        );
      }
    },
    async execute(args) {
      const { admitted, reporter, finish } = stateOf(args);
      const result = formatResult(await operations.run(admitted), reporter);
      finish(result);
      return result as ExecutionResult;
    },
    subscribe(args) {
      const { admitted, reporter, finish } = stateOf(args);
      finish({});
      return subscribe(operations, admitted, reporter) as Promise<ExecutionResult>;
    },
    // The results are formatted already.
    onNext: (_context, _id, _payload, _args, result) => result,
  });
}
