import {
  coerceInputValue,
  Kind,
  typeFromAST,
  visit,
  type ASTNode,
  type GraphQLError,
  type GraphQLInputType,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from "graphql";
import { badInput } from "../../common/errors.ts";
import { BadScalar } from "../scalars.ts";
import { refusalAt } from "./request-error.ts";

// When one value in an input is wrong, graphql-js quotes the whole input, passwords included, and names no field. These
// functions name the field and quote nothing.

/** Returns the name of the argument or input field that holds the first node that `isTarget` accepts. */
export function fieldHolding(root: ASTNode, isTarget: (node: ASTNode) => boolean): string | undefined {
  let field: string | undefined;
  visit(root, {
    enter(node, _key, parent, _path, ancestors) {
      if (field !== undefined || !isTarget(node)) return;
      const holder = [...ancestors, parent].findLast(
        (step) => step && "kind" in step && (step.kind === Kind.ARGUMENT || step.kind === Kind.OBJECT_FIELD),
      );
      field = holder && "name" in holder ? holder.name?.value : undefined;
    },
  });
  return field;
}

/** Returns BAD_USER_INPUT if a validation error is about a value, and null if it is about the document's shape. */
export function explainBadLiteral(document: ASTNode, error: GraphQLError): GraphQLError | null {
  const [node] = error.nodes ?? [];
  const isTooLarge = node?.kind === Kind.INT && error.message.includes("32-bit");
  const isBadScalar = error.originalError instanceof BadScalar;
  if (!node || !(isBadScalar || isTooLarge || node.kind === Kind.NULL)) return null;
  const problem = isBadScalar ? error.originalError.message : isTooLarge ? "must fit in 32 bits" : "must not be null";
  return refusalAt(badInput(fieldHolding(document, (other) => other === node) ?? "value", problem), node);
}

export function explainBadVariable(
  schema: GraphQLSchema,
  document: ASTNode,
  operation: OperationDefinitionNode,
  error: GraphQLError,
  variables: Record<string, unknown>,
): GraphQLError {
  const definition = operation.variableDefinitions?.find((candidate) => candidate === error.nodes?.[0]);
  if (!definition) return refusalAt(badInput("variables", "could not be read"));
  const name = definition.variable.name.value;
  const argument = fieldHolding(document, (node) => node.kind === Kind.VARIABLE && node.name.value === name) ?? name;
  const type = typeFromAST(schema, definition.type) as GraphQLInputType;
  let refusal = badInput(argument, "is required");
  try {
    coerceInputValue(Object.hasOwn(variables, name) ? variables[name] : undefined, type, (path, value, cause) => {
      const [field = path.findLast((step) => typeof step === "string") ?? argument, problem] = describe(value, cause);
      refusal = badInput(field, problem);
      throw refusal;
    });
  } catch {
    // The callback throws to stop at the first wrong value.
  }
  return refusalAt(refusal, definition);
}

function describe(
  value: unknown,
  { message, originalError }: GraphQLError,
): [field: string | undefined, problem: string] {
  if (originalError instanceof BadScalar) return [undefined, originalError.message];
  if (value === undefined) return [undefined, "is required"];
  if (value === null) return [undefined, "must not be null"];
  const [, field, fault] = /^Field "(\w{1,100})" (of required type|is not defined)/.exec(message) ?? [];
  if (field) return [field, fault === "is not defined" ? "is not a field of this input" : "is required"];
  const [, scalar, input, choice] = /^(\w+) cannot represent|^Expected type "(\w+)"|"(\w+)" enum\./.exec(message) ?? [];
  const type = scalar ?? input ?? choice;
  return [undefined, type ? `must be a valid ${type}` : "has the wrong type"];
}

/** Explains a null variable in a non-null argument, which validation allows when there is a default. */
export function explainNullVariable(node: ASTNode, variables: Record<string, unknown>): GraphQLError {
  const field = fieldHolding(node, (other) => other.kind === Kind.VARIABLE && variables[other.name.value] === null);
  return refusalAt(badInput(field ?? "variables", "must not be null"), node);
}
