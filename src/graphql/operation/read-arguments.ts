import {
  getArgumentValues,
  getDirectiveValues,
  GraphQLError,
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  type FieldNode,
  type GraphQLField,
  type SelectionNode,
} from "graphql";
import { getOrCreate } from "../../common/get-or-create.ts";
import { explainNullVariable } from "./bad-values.ts";
import { jsonSize } from "./json-size.ts";
import { MAX_COST } from "./limits.ts";
import { RequestErrors, tooComplex } from "./request-error.ts";

const CHARACTERS_PER_POINT = 50;

type Field = GraphQLField<unknown, unknown>;
type Values = Record<string, unknown>;

export interface ArgumentReader {
  isSkipped: (node: SelectionNode) => boolean;
  argumentsOf: (field: Field, node: FieldNode) => Values;
  /** Arguments are coerced again for each parent object, so their size is part of the cost. */
  pointsOfArguments: (field: Field, node: FieldNode) => number;
}

/** Reads the arguments and directives of one operation, each once. */
export function argumentReader(variables: Values): ArgumentReader {
  const [values, points] = [new Map<FieldNode, Values>(), new Map<FieldNode, number>()];
  let characters = 0;

  function read<Result>(node: SelectionNode, coerce: () => Result): Result {
    try {
      return coerce();
    } catch (error) {
      throw error instanceof GraphQLError ? new RequestErrors([explainNullVariable(node, variables)]) : error;
    }
  }

  function argumentsOf(field: Field, node: FieldNode): Values {
    if (field.args.length === 0) return {};
    return getOrCreate(values, node, () => read(node, () => getArgumentValues(field, node, variables)));
  }

  /** A field's `argumentWeights` name those of its arguments that add a weight when they are given. */
  function weigh(field: Field, node: FieldNode): number {
    const weights = (field.extensions.argumentWeights ?? {}) as Record<string, number>;
    let [size, weight] = [0, 0];
    for (const [name, value] of Object.entries(argumentsOf(field, node))) {
      size += jsonSize(value, (text) => text.length);
      if (value !== null) weight += weights[name] ?? 0;
    }
    // A large variable is measured wherever it is used, so stop as soon as the limit is passed.
    if ((characters += size) > MAX_COST * CHARACTERS_PER_POINT)
      throw tooComplex("TOO_COSTLY", `The operation's arguments alone cost more than ${MAX_COST}. Send shorter ones.`);
    return weight + Math.floor(size / CHARACTERS_PER_POINT);
  }

  return {
    argumentsOf,
    pointsOfArguments: (field, node) =>
      field.args.length === 0 ? 0 : getOrCreate(points, node, () => weigh(field, node)),
    isSkipped: (node) =>
      !!node.directives?.length &&
      read(
        node,
        () =>
          getDirectiveValues(GraphQLSkipDirective, node, variables)?.if === true ||
          getDirectiveValues(GraphQLIncludeDirective, node, variables)?.if === false,
      ),
  };
}
