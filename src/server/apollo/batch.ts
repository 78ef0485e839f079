import type { ApolloServer, GraphQLRequest } from "@apollo/server";
import { attempt } from "es-toolkit";
import type { FastifyRequest } from "fastify";
import { OperationTypeNode, type FormattedExecutionResult } from "graphql";
import { Refusal } from "../../common/errors.ts";
import { committedIn } from "../../graphql/commits.ts";
import { openKey } from "../../graphql/idempotency/reply-once.ts";
import { chargeOfBatch } from "../../graphql/operation/charges.ts";
import { documentKey } from "../../graphql/operation/documents.ts";
import { MAX_BATCH_SIZE, MAX_REPLY_BYTES } from "../../graphql/operation/limits.ts";
import { summarize } from "../../graphql/operation/log-summary.ts";
import type { Measured } from "../../graphql/operation/measure.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { codedError, tooComplex } from "../../graphql/operation/request-error.ts";
import { formatFailure, formatResult, replyTooLarge } from "../../graphql/operation/results.ts";
import { reporterOf } from "../client.ts";
import { readOperation, readParams, sourceOf, type Params } from "../operation-params.ts";
import { senderOf } from "../sender.ts";
import { createHttpContext, type HttpContext } from "./admission-plugin.ts";

/** An operation that is invalid or breaks a limit by itself gets its own error, and the others still run. */
type Entry = { params: Params; measured: Measured } | { failure: FormattedExecutionResult };

function isMutation(entry: Entry): boolean {
  return "measured" in entry && entry.measured.operation.operation === OperationTypeNode.MUTATION;
}

/** This is the same whether the text or its hash was sent, and whether or not this server knows the hash. */
function identityOf(sent: unknown): unknown {
  const [, params] = attempt(() => readParams(sent));
  const hash = params?.query ? documentKey(params.query) : params?.extensions?.persistedQuery?.sha256Hash;
  return [hash, params?.operationName, params?.variables];
}

async function readEntry(operations: Operations, request: FastifyRequest, sent: unknown): Promise<Entry> {
  const sender = senderOf(request);
  try {
    const given = readParams(sent);
    // A persisted query could be dropped from the store before its turn.
    const params = { ...given, query: sourceOf(operations, given) };
    return { params, measured: await operations.measure(await readOperation(operations, params, sender), sender) };
  } catch (error) {
    if (error instanceof Refusal && error.code === "RATE_LIMITED") throw error;
    return { failure: formatFailure(error, reporterOf(request)) };
  }
}

/**
 * Measures and charges a whole batch, and then has Apollo run each operation. Apollo's own batching would start them all
 * at once, mutations too, before their total is known. It throws if the batch is refused whole.
 */
export async function runBatch(
  apollo: ApolloServer<HttpContext>,
  operations: Operations,
  request: FastifyRequest,
  sent: unknown[],
): Promise<FormattedExecutionResult[]> {
  if (sent.length === 0) throw codedError("BAD_REQUEST", "The batch is empty.");
  if (sent.length > MAX_BATCH_SIZE)
    throw tooComplex("BATCH_TOO_LARGE", `A batch may have ${MAX_BATCH_SIZE} operations. Split it up.`);
  const entries: Entry[] = [];
  for (const item of sent) entries.push(await readEntry(operations, request, item));
  const measured = entries.flatMap((entry) => ("measured" in entry ? [entry.measured] : []));
  const charge = chargeOfBatch(measured.map(({ cost }) => cost));
  const context = createHttpContext(operations, request);
  request.sender = await operations.authenticateAndCharge(charge, context, senderOf(request));

  const records = entries.some(isMutation) ? await openKey(context, () => JSON.stringify(sent.map(identityOf))) : null;
  let replyLength = 0;

  async function run(entry: Entry, position: number): Promise<FormattedExecutionResult> {
    if ("failure" in entry) return entry.failure;
    const contextValue = { ...createHttpContext(operations, request), commits: [], batch: { position, records } };
    const { body } = await apollo.executeOperation(entry.params as GraphQLRequest, { contextValue });
    records?.refuseIfTaken();
    const { singleResult } = body as { singleResult: FormattedExecutionResult };
    if (replyLength > MAX_REPLY_BYTES) {
      const extensions = {
        ...singleResult.extensions,
        ...(isMutation(entry) && { committed: await committedIn(contextValue) }),
      };
      return formatResult({ ...replyTooLarge(isMutation(entry)), extensions }, reporterOf(request));
    }
    replyLength += JSON.stringify(singleResult).length;
    return singleResult;
  }

  const results: FormattedExecutionResult[] = [];
  if (entries.some(isMutation))
    for (const [position, entry] of entries.entries()) results.push(await run(entry, position));
  else results.push(...(await Promise.all(entries.map(run))));
  request.summary = { ...summarize({ context }, results.find(({ errors }) => errors) ?? {}), operation: "batch" };
  return results;
}
