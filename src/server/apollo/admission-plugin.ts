import type {
  ApolloServerPlugin,
  GraphQLRequestContext,
  GraphQLRequestListener,
  HTTPGraphQLHead,
} from "@apollo/server";
import type { FastifyRequest } from "fastify";
import { OperationTypeNode, type FormattedExecutionResult, type GraphQLError } from "graphql";
import { createContext, type Context } from "../../graphql/context.ts";
import { dropLocationsIfLong, explainValidationErrors } from "../../graphql/operation/check-document.ts";
import { formatError } from "../../graphql/operation/format-error.ts";
import { summarize } from "../../graphql/operation/log-summary.ts";
import type { Admitted, Operations } from "../../graphql/operation/operations.ts";
import { codedError } from "../../graphql/operation/request-error.ts";
import { failureOf } from "../../graphql/operation/results.ts";
import { clientOf, reporterOf } from "../client.ts";
import { STATUS_OF_REFUSAL } from "../handle-error.ts";
import { senderOf } from "../sender.ts";

export interface HttpContext extends Context {
  request: FastifyRequest;
  /** It is set once the operation has passed the limits and its token has been checked. */
  admitted?: Admitted;
}

declare module "fastify" {
  interface FastifyRequest {
    releaseOperation: (() => void) | null;
  }
}

export function createHttpContext({ services }: Operations, request: FastifyRequest): HttpContext {
  const idempotencyKey = request.headers["idempotency-key"] as string | undefined;
  return { ...createContext(services, clientOf(request)), idempotencyKey, request };
}

/** Applies the limits, reads the token and masks errors, each at its place in Apollo's life cycle. */
export function admissionPlugin(operations: Operations): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart({ contextValue, response }) {
      contextValue.request.releaseOperation = () => release(contextValue, response);
      return Promise.resolve(listenerOf(operations, contextValue));
    },
  };
}

/**
 * Drops a finished request's rows and result. Apollo's gateway wraps each request in getters that V8 frees only in a
 * full collection, and those would keep them in memory.
 */
function release(context: Partial<HttpContext>, response: GraphQLRequestContext<HttpContext>["response"]): void {
  response.body = context.request = context.scope = context.admitted = context.commits = undefined;
}

function listenerOf(operations: Operations, context: HttpContext): GraphQLRequestListener<HttpContext> {
  const { request } = context;
  let validationErrors: GraphQLError[] | undefined;
  let reachedAdmission = false;

  /**
   * Parsing and validation hooks cannot refuse a request. A sender with too much waiting is refused in `admit` instead.
   */
  async function takeParsingTurn(): Promise<() => void> {
    return Promise.resolve(operations.shares.parsing.beginTurn(senderOf(request), 1)).catch(() => () => undefined);
  }

  return {
    async parsingDidStart() {
      const endTurn = await takeParsingTurn();
      return () => Promise.resolve(endTurn());
    },

    async validationDidStart({ document }) {
      const endTurn = await takeParsingTurn();
      dropLocationsIfLong(document);
      return (errors) => {
        validationErrors = errors && explainValidationErrors(document, errors as GraphQLError[]);
        return Promise.resolve(endTurn());
      };
    },

    async didResolveOperation({ document, operation, request: { operationName, variables } }) {
      if (operation?.operation === OperationTypeNode.SUBSCRIPTION)
        throw codedError("BAD_REQUEST", "Subscribe over a WebSocket, or with `Accept: text/event-stream`.");
      reachedAdmission = true;
      try {
        context.admitted = await operations.admit({ document, operationName, variables }, context, senderOf(request));
      } catch (error) {
        throw failureOf(error).errors[0] as GraphQLError;
      }
      request.sender = context.admitted.sender;
    },

    willSendResponse({ source, operation, errors, response: { body, http } }) {
      if (body.kind !== "single") return Promise.resolve();
      const result = body.singleResult;
      const explained = validationErrors ?? (source ? errors : errors?.map(asBadRequest));
      if (explained) result.errors = explained.map((error) => formatError(error, reporterOf(request)));
      if (reachedAdmission) request.summary = summarize(context.admitted ?? { operation }, result);
      setStatusAndHeaders(http, result);
      return Promise.resolve();
    },
  };
}

/** Apollo gives no code to a persisted query's wrong hash or version, which would mask it as a bug. */
function asBadRequest(error: GraphQLError): GraphQLError {
  return error.extensions.code === undefined ? codedError("BAD_REQUEST", error.message) : error;
}

/** An operation that ran is a 200, whatever its fields did. One that was refused whole has no `data`. */
function setStatusAndHeaders(head: HTTPGraphQLHead, { data, errors }: FormattedExecutionResult): void {
  if (data !== undefined) return;
  const { code, retryAfterSeconds } = errors?.[0]?.extensions ?? {};
  if (typeof retryAfterSeconds === "number") head.headers.set("retry-after", String(retryAfterSeconds));
  // Apollo uses 500 for any error that names no status, so that one is ignored.
  head.status = STATUS_OF_REFUSAL[code as string] ?? (head.status === 500 ? undefined : head.status) ?? 400;
}
