import {
  getOperationAST,
  getVariableValues,
  Kind,
  OperationTypeNode,
  type DocumentNode,
  type GraphQLSchema,
} from "graphql";
import { explainBadVariables } from "./bad-values.ts";
import { SKIPPED_SUBSCRIPTION } from "./check-document.ts";
import { measureCost, type Cost, type Measurable } from "./cost.ts";
import type { Runnable } from "./executor.ts";
import { codedError, RequestErrors, tooComplex } from "./request-error.ts";

export interface OperationRequest {
  document: DocumentNode;
  operationName?: string | null | undefined;
  variables?: Record<string, unknown> | null | undefined;
}

export type Measured = Omit<Runnable, "context">;

/** The depth limit counts only fields, so deeply nested fragments can still overflow the stack. */
function measureUnlessTooDeep(measurable: Measurable): Cost {
  try {
    return measureCost(measurable);
  } catch (error) {
    throw error instanceof RangeError ? tooComplex("TOO_DEEP", "The document is nested too deeply.") : error;
  }
}

/** Reads a valid document's variables and measures its cost, or throws. It runs no SQL. */
export function measure(schema: GraphQLSchema, request: OperationRequest): Measured {
  const { document, operationName } = request;
  const operation = getOperationAST(document, operationName);
  if (!operation) {
    const message = "Set `operationName` to the name of one of the document's operations.";
    throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", message)]);
  }
  const sent = request.variables ?? {};
  const read = getVariableValues(schema, operation.variableDefinitions ?? [], sent, { maxErrors: 1 });
  if (read.errors) throw new RequestErrors([explainBadVariables(schema, document, operation, sent)]);
  const variables = read.coerced;
  const definitions = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const fragments = new Map(definitions.map((node) => [node.name.value, node]));
  const cost = measureUnlessTooDeep({ schema, operation, fragments, variables });
  if (operation.operation === OperationTypeNode.SUBSCRIPTION && cost.roots === 0)
    throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", SKIPPED_SUBSCRIPTION, [operation])]);
  return { document, operation, variables, cost };
}
