import { attempt, isNil, isPlainObject } from "es-toolkit";
import {
  getNamedType,
  getNullableType,
  GraphQLFloat,
  GraphQLInt,
  isInputObjectType,
  isListType,
  isNonNullType,
  Kind,
  typeFromAST,
  visit,
  type ASTNode,
  type GraphQLError,
  type GraphQLInputType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type ValueNode,
} from "graphql";
import { clip } from "../../common/clip.ts";
import { badInput, badInputs, MAX_PROBLEMS, type FoundProblem, type Refusal } from "../../common/errors.ts";
import { BadScalar } from "../scalars.ts";
import { refusalAt } from "./request-error.ts";

// When one value in an input is wrong, graphql-js quotes the whole input, passwords included, and names no field. These
// functions give each problem's path, and quote nothing.

type Steps = (string | number)[];

const NULL = { reason: "REQUIRED", message: "must not be null" };

/** A path begins inside an argument that is an input object, and otherwise with the argument's name. */
function pathWithin(argument: string, steps: Steps): Steps {
  return typeof steps[0] === "string" ? steps : [argument, ...steps];
}

/** Returns the argument that holds the first node that `isTarget` accepts, and the steps from there to that node. */
function locate(root: ASTNode, isTarget: (node: ASTNode) => boolean): [argument: string, steps: Steps] | undefined {
  let found: [string, Steps] | undefined;
  visit(root, {
    enter(node, _key, parent, _path, ancestors) {
      if (!isTarget(node)) return;
      const line = [...ancestors, parent, node].filter((step): step is ASTNode => !!step && "kind" in step);
      const argument = line.find((step) => step.kind === Kind.ARGUMENT);
      const steps = line.flatMap((step, index): Steps =>
        step.kind === Kind.OBJECT_FIELD
          ? [step.name.value]
          : step.kind === Kind.LIST && step !== node
            ? [step.values.indexOf(line[index + 1] as ValueNode)]
            : [],
      );
      if (argument) found ??= [argument.name.value, steps];
    },
  });
  return found;
}

function refuseValue(
  root: ASTNode,
  isTarget: (node: ASTNode) => boolean,
  problem: Omit<FoundProblem, "steps">,
): Refusal {
  return badInputs([{ ...problem, steps: pathWithin(...(locate(root, isTarget) ?? ["value", []])) }]);
}

function problemOfScalar({ reason, message }: BadScalar): Omit<FoundProblem, "steps"> {
  return { reason, message };
}

/** Returns BAD_USER_INPUT if a validation error is about a value, and null if it is about the document's shape. */
export function explainBadLiteral(document: ASTNode, { nodes, originalError }: GraphQLError): GraphQLError | null {
  const [node] = nodes ?? [];
  const isTooLarge = node?.kind === Kind.INT && Number(node.value) !== (Number(node.value) | 0);
  const problem =
    originalError instanceof BadScalar
      ? problemOfScalar(originalError)
      : isTooLarge
        ? { reason: "BAD_NUMBER", message: "must fit in 32 bits" }
        : node?.kind === Kind.NULL && NULL;
  return problem
    ? refusalAt(
        refuseValue(document, (other) => other === node, problem),
        node,
      )
    : null;
}

function* problemsIn(
  value: unknown,
  declared: GraphQLInputType,
  steps: Steps,
): Generator<FoundProblem & { steps: Steps }, void, undefined> {
  const type = getNullableType(declared);
  const wrongType = { steps, reason: "WRONG_TYPE", message: `must be a valid ${getNamedType(type).name}` };
  if (isNil(value)) {
    if (isNonNullType(declared)) yield { steps, ...NULL, ...(value === undefined && { message: "is required" }) };
  } else if (isListType(type)) {
    if (!Array.isArray(value)) yield* problemsIn(value, type.ofType, steps);
    else for (const [index, item] of value.entries()) yield* problemsIn(item, type.ofType, [...steps, index]);
  } else if (isInputObjectType(type)) {
    if (!isPlainObject(value)) return yield wrongType;
    const fields = type.getFields();
    for (const { name, type: fieldType, defaultValue } of Object.values(fields))
      if (value[name] !== undefined || defaultValue === undefined)
        yield* problemsIn(value[name], fieldType, [...steps, name]);
    for (const name of Object.keys(value).filter((key) => !(key in fields)))
      yield { steps: [...steps, clip(name, 100)], reason: "UNKNOWN_FIELD", message: "is not a field of this input" };
  } else {
    const [error] = attempt((): unknown => type.parseValue(value));
    if (error instanceof BadScalar) yield { steps, ...problemOfScalar(error) };
    else if (error)
      yield typeof value === "number" && [GraphQLInt, GraphQLFloat].includes(type as never)
        ? { ...wrongType, reason: "BAD_NUMBER" }
        : wrongType;
  }
}

/** Call it for variables that graphql-js has refused. */
export function explainBadVariables(
  schema: GraphQLSchema,
  document: ASTNode,
  { variableDefinitions = [] }: OperationDefinitionNode,
  variables: Record<string, unknown>,
): GraphQLError {
  const problems: FoundProblem[] = [];
  let first: ASTNode | undefined;
  for (const definition of variableDefinitions) {
    const name = definition.variable.name.value;
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined && definition.defaultValue) continue;
    let use: [string, Steps] | undefined;
    for (const problem of problemsIn(value, typeFromAST(schema, definition.type) as GraphQLInputType, [])) {
      if (problems.length === MAX_PROBLEMS) break;
      first ??= definition;
      use ??= locate(document, (node) => node.kind === Kind.VARIABLE && node.name.value === name) ?? [name, []];
      problems.push({ ...problem, steps: pathWithin(use[0], [...use[1], ...problem.steps]) });
    }
  }
  return refusalAt(first ? badInputs(problems) : badInput("variables", "could not be read"), first);
}

/** Explains a null variable in a non-null argument, which validation allows when there is a default. */
export function explainNullVariable(node: ASTNode, variables: Record<string, unknown>): GraphQLError {
  return refusalAt(
    refuseValue(node, (other) => other.kind === Kind.VARIABLE && variables[other.name.value] === null, NULL),
    node,
  );
}
