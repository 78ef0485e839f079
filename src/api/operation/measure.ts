import {
  type DocumentNode,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  type GraphQLSchema,
  Kind,
  OperationTypeNode,
} from "graphql";
import { remember } from "../../common/maps.ts";
import { explainBadVariable } from "./bad-values.ts";
import { checkDocument, SKIPPED_SUBSCRIPTION } from "./check-document.ts";
import { type Measurable, measureCost } from "./cost.ts";
import type { Runnable } from "./executor.ts";
import { codedError, RequestErrors } from "./request-error.ts";

export interface OperationRequest {
  document: DocumentNode;
  operationName?: string | null | undefined;
  variables?: Record<string, unknown> | null | undefined;
}

export type Measured = Omit<Runnable, "context">;

interface Checked extends Pick<Measurable, "fragments"> {
  errors: GraphQLError[];
}

const checkedDocuments = new WeakMap<DocumentNode, Checked>();

function check(schema: GraphQLSchema, document: DocumentNode): Checked {
  const fragments = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  return {
    errors: checkDocument(schema, document),
    fragments: new Map(fragments.map((node) => [node.name.value, node])),
  };
}

/** Validates a request, reads its variables and measures its cost, or throws. It runs no SQL. */
export function measure(schema: GraphQLSchema, request: OperationRequest): Measured {
  const { document, operationName } = request;
  const { errors, fragments } = remember(checkedDocuments, document, () => check(schema, document));
  if (errors.length > 0) throw new RequestErrors(errors);

  const operation = getOperationAST(document, operationName);
  if (!operation) {
    const message = "Set `operationName` to the name of one of the document's operations.";
    throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", message)]);
  }
  const given = request.variables ?? {};
  const read = getVariableValues(schema, operation.variableDefinitions ?? [], given, { maxErrors: 1 });
  if (read.errors) {
    throw new RequestErrors(
      read.errors.slice(0, 1).map((error) => explainBadVariable(schema, document, operation, error, given)),
    );
  }
  const variables = read.coerced;
  const cost = measureCost({ schema, operation, fragments, variables });
  if (operation.operation === OperationTypeNode.SUBSCRIPTION && cost.roots === 0)
    throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", SKIPPED_SUBSCRIPTION, [operation])]);
  return { document, operation, variables, cost };
}
