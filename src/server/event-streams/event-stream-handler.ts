import type { FastifyReply, FastifyRequest } from "fastify";
import { getOperationAST, OperationTypeNode, type FormattedExecutionResult } from "graphql";
import { documentKey } from "../../graphql/operation/documents.ts";
import { summarize } from "../../graphql/operation/log-summary.ts";
import type { Admitted, Operations } from "../../graphql/operation/operations.ts";
import { formatFailure, formatResult } from "../../graphql/operation/results.ts";
import { subscribe } from "../../graphql/operation/subscribe.ts";
import { createHttpContext } from "../apollo/admission-plugin.ts";
import { acceptsJson } from "../apollo/http-handler.ts";
import { reporterOf } from "../client.ts";
import { sendError } from "../handle-error.ts";
import { readOperation, readParams, sentBy, sourceOf } from "../operation-params.ts";
import { senderOf } from "../sender.ts";
import type { StreamLimits } from "../stream-limits.ts";
import { EventStream, finalEvents } from "./event-stream.ts";

const CONTENT_TYPE = "text/event-stream; charset=utf-8";

export function acceptsEventStream({ method, headers }: FastifyRequest): boolean {
  // The reply to a HEAD ends at once, and would leave its subscription running.
  return method !== "HEAD" && /text\/event-stream/i.test(headers.accept ?? "");
}

/** Clients such as urql accept both forms in every request, and get events only for a subscription. */
export async function needsEventStream(operations: Operations, request: FastifyRequest): Promise<boolean> {
  if (!acceptsJson(request)) return true;
  try {
    const params = readParams(sentBy(request));
    if (!sourceOf(operations, params)?.includes("subscription")) return false;
    const { document } = await readOperation(operations, params, senderOf(request));
    return getOperationAST(document, params.operationName)?.operation === OperationTypeNode.SUBSCRIPTION;
  } catch {
    // Apollo finds the same fault, and reports it as JSON.
    return false;
  }
}

/** Serves graphql-sse's "distinct connections" mode, in which each operation is one request. */
export function createEventStreamHandler(
  operations: Operations,
  limits: StreamLimits,
): (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply> {
  function openStream(reply: FastifyReply, results: AsyncIterableIterator<FormattedExecutionResult>): FastifyReply {
    const { request } = reply;
    const stream = new EventStream(request, operations.shares);
    if (limits.add(stream)) limits.assign(stream, senderOf(request));
    stream.body.once("close", () => limits.remove(stream));
    request.isEventStream = true;
    stream.sendAll(results).catch((error: unknown) => {
      reporterOf(request).logBug(error);
      stream.body.destroy();
    });
    // nginx would otherwise hold events back until its buffer is full.
    return reply.type(CONTENT_TYPE).headers({ "x-accel-buffering": "no", connection: "close" }).send(stream.body);
  }

  return async (request, reply) => {
    const reporter = reporterOf(request);
    let admitted: Admitted | undefined;
    let result: Awaited<ReturnType<typeof subscribe>>;
    try {
      const params = readParams(sentBy(request));
      const sent = await readOperation(operations, params, senderOf(request));
      const kind = getOperationAST(sent.document, sent.operationName)?.operation;
      if (kind === OperationTypeNode.MUTATION && request.method !== "POST")
        return sendError(reply.header("allow", "POST"), 405, "BAD_REQUEST", "Send a mutation by POST.");
      admitted = await operations.admit(sent, createHttpContext(operations, request), senderOf(request));
      request.sender = admitted.sender;
      if (params.query && params.extensions?.persistedQuery)
        operations.persistedQueries.set(documentKey(params.query), params.query);
      if (kind === OperationTypeNode.SUBSCRIPTION) result = await subscribe(operations, admitted, reporter);
      else result = formatResult(await operations.run(admitted), reporter);
    } catch (error) {
      result = formatFailure(error, reporter);
    }
    request.summary = summarize(admitted ?? {}, Symbol.asyncIterator in result ? {} : result);
    // The protocol wants refusals as events too, since an EventSource cannot read the body of a failed response.
    return Symbol.asyncIterator in result
      ? openStream(reply, result)
      : reply.type(CONTENT_TYPE).send(finalEvents(result));
  };
}
