import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { GraphQLFormattedError } from "graphql";
import { Refusal } from "../common/errors.ts";
import { formatError } from "../graphql/operation/format-error.ts";
import { summarize } from "../graphql/operation/log-summary.ts";
import { formatFailure } from "../graphql/operation/results.ts";
import { reporterOf } from "./client.ts";
import { sendApp } from "./web.routes.ts";

const STATUS_OF_CODE: Record<string, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_COMPLEX: 413,
  RATE_LIMITED: 429,
  UNAVAILABLE: 503,
};

/** An operation that is refused whole gets one of these, or else 400. A CONFLICT there is a reused idempotency key. */
export const STATUS_OF_REFUSAL: Record<string, number> = {
  CONFLICT: 422,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

/** Failures outside GraphQL get its shape and codes too, so that a client needs one error handler. */
export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { statusCode = 500 } = error;
  if (statusCode === 413) {
    return sendError(
      reply,
      413,
      "TOO_COMPLEX",
      `The body is larger than ${request.routeOptions.bodyLimit} bytes.`,
      "BODY_TOO_LARGE",
    );
  }
  if (error.code === "ERR_INVALID_URL") return sendError(reply, 400, "BAD_REQUEST", "The Host header is malformed.");
  // Fastify gives every error while reading a body the status 400, including our own refusals.
  if (statusCode < 500 && !(error instanceof Refusal))
    return sendError(reply, statusCode, "BAD_REQUEST", error.message);
  const formatted = formatError(error, reporterOf(request));
  return sendErrors(reply, STATUS_OF_CODE[formatted.extensions?.code as string] ?? 500, [formatted]);
}

/** Answers a request to `/graphql` that is refused whole, without passing through Apollo. */
export function sendRefusal(reply: FastifyReply, thrown: unknown): FastifyReply {
  const { errors = [] } = formatFailure(thrown, reporterOf(reply.request));
  return sendErrors(reply, STATUS_OF_REFUSAL[errors[0]?.extensions?.code as string] ?? 400, errors);
}

export function handleUnknownRoute({ method, headers }: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (method === "GET" && headers.accept?.includes("text/html")) return sendApp(reply);
  return sendError(
    reply,
    404,
    "NOT_FOUND",
    "There is nothing here. The API is at /graphql, by GET or POST.",
    "ROUTE_NOT_FOUND",
  );
}

export function sendError(
  reply: FastifyReply,
  status: number,
  code: string,
  message: string,
  reason?: string,
): FastifyReply {
  return sendErrors(reply, status, [{ message, extensions: { code, reason } }]);
}

export function sendErrors(
  reply: FastifyReply,
  status: number,
  errors: readonly GraphQLFormattedError[],
): FastifyReply {
  const retryAfterSeconds = errors[0]?.extensions?.retryAfterSeconds;
  if (typeof retryAfterSeconds === "number") reply.header("retry-after", retryAfterSeconds);
  if (reply.request.routeOptions.url === "/graphql") reply.request.summary = summarize({}, { errors });
  return reply.code(status).send({ errors });
}
