import {
  type FieldNode,
  type FragmentDefinitionNode,
  getArgumentValues,
  getDirectiveValues,
  getNamedType,
  getNullableType,
  GraphQLError,
  type GraphQLField,
  GraphQLIncludeDirective,
  type GraphQLNamedType,
  type GraphQLSchema,
  GraphQLSkipDirective,
  isListType,
  isObjectType,
  Kind,
  type NameNode,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { remember } from "../../common/maps.ts";
import { checkPageSize } from "../../domain/core/paged.ts";
import { explainNullVariable } from "./bad-values.ts";
import { MAX_COST, MAX_DEPTH } from "./limits.ts";
import { RequestErrors, tooComplex } from "./request-error.ts";

const ROOT_WEIGHT = 500;
const INTROSPECTION_WEIGHT = 100;
const USUAL_LIST_SIZE = 10;
const CHARACTERS_PER_POINT = 50;

/** What a field may declare with `@Extensions`. */
interface Hints {
  weight?: number;
  /** What it weighs besides when one of these arguments is given. */
  argumentWeights?: Record<string, number>;
  listSize?: number;
  /** The most that its selection may cost, for a subscription that resolves it again and again. */
  maxBeneath?: number;
  isGameMove?: boolean;
}

export interface Cost {
  points: number;
  /** An operation of nothing but game moves has a budget of its own. */
  budget: "requests" | "moves";
  /** The operation's size, with its fragments spread out. */
  selections: number;
  roots: number;
  /** It has no directive, and no alias or variable with a name such as `__proto__`. */
  isPlain: boolean;
}

export interface Measurable {
  schema: GraphQLSchema;
  operation: OperationDefinitionNode;
  fragments: Map<string, FragmentDefinitionNode>;
  variables: Record<string, unknown>;
}

interface Arguments {
  first?: number | undefined;
  /** Arguments are read anew for each parent, so their size is part of the cost. */
  bulk: number;
}

interface Place {
  type: GraphQLNamedType | undefined;
  depth: number;
  /** How many objects may be asked for this selection. */
  times: number;
  /** The `first` of the connection that this selection is on. */
  pageSize?: number | undefined;
}

/**
 * The weights of all the fields that an operation may resolve. It throws as soon as a limit is
 * passed, so even fragments that multiply one another are measured quickly.
 */
export function measureCost({ schema, operation, fragments, variables }: Measurable): Cost {
  const argumentsOf = new Map<FieldNode, Arguments>();
  const cost: Cost = { points: 0, budget: "requests", selections: 0, roots: 0, isPlain: true };
  let moves = 0;

  function add(points: number): void {
    cost.points += points;
    if (cost.points > MAX_COST)
      throw tooComplex(`The operation costs more than ${MAX_COST}. Ask for smaller pages or fewer fields.`);
  }

  function walk({ selections }: SelectionSetNode, place: Place): void {
    for (const selection of selections) {
      cost.selections++;
      if (selection.directives?.length || ("alias" in selection && isSpecial(selection.alias))) cost.isPlain = false;
      if (withArguments(selection, () => isSkipped(selection, variables))) add(1);
      else if (selection.kind === Kind.FIELD) walkField(selection, place);
      else {
        const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments.get(selection.name.value);
        const type = fragment?.typeCondition ? schema.getType(fragment.typeCondition.name.value) : place.type;
        add(1);
        if (fragment) walk(fragment.selectionSet, { ...place, type });
      }
    }
  }

  function walkField(node: FieldNode, { type, depth, times, pageSize }: Place): void {
    if (node.name.value === "__typename") return add(times);
    const field = isObjectType(type) && !type.name.startsWith("__") ? type.getFields()[node.name.value] : undefined;
    if (!field) {
      // Introspection runs no SQL, and graphql-js has a rule of its own against its cycles.
      add(INTROSPECTION_WEIGHT);
      if (node.selectionSet) walk(node.selectionSet, { type: undefined, depth, times });
      return;
    }
    if (depth > MAX_DEPTH) throw tooComplex(`The operation is nested more than ${MAX_DEPTH} fields deep.`);
    const hints: Hints = field.extensions;
    if (depth === 1) cost.roots++;
    if (hints.isGameMove) moves++;
    const { first, bulk } = remember(argumentsOf, node, () => readArguments(field, node));
    add(times * ((hints.weight ?? (depth === 1 ? ROOT_WEIGHT : 1)) + bulk));
    if (!node.selectionSet) return;
    const size = isListType(getNullableType(field.type)) ? (pageSize ?? hints.listSize ?? USUAL_LIST_SIZE) : 1;
    const before = cost.points;
    walk(node.selectionSet, {
      type: getNamedType(field.type),
      depth: depth + 1,
      times: times * size,
      pageSize: first === undefined ? undefined : Math.max(first, 1),
    });
    if (cost.points - before > (hints.maxBeneath ?? MAX_COST)) {
      throw tooComplex(
        `What is selected under ${field.name} costs more than ${String(hints.maxBeneath)}. Ask for each field once.`,
      );
    }
  }

  function readArguments(field: GraphQLField<unknown, unknown>, node: FieldNode): Arguments {
    if (field.args.length === 0) return { bulk: 0 };
    const values: { first?: number; [name: string]: unknown } = withArguments(node, () =>
      getArgumentValues(field, node, variables),
    );
    // Checked now, since under a mutation the resolver would find it only after the change was made.
    if (values.first !== undefined) checkPageSize(values.first);
    const { argumentWeights = {} }: Hints = field.extensions;
    let bulk = Math.floor(JSON.stringify(values).length / CHARACTERS_PER_POINT);
    for (const [name, weight] of Object.entries(argumentWeights)) if ((values[name] ?? null) !== null) bulk += weight;
    return { first: values.first, bulk };
  }

  function withArguments<Result>(node: SelectionNode, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw error instanceof GraphQLError ? new RequestErrors([explainNullVariable(node, variables)]) : error;
    }
  }

  walk(operation.selectionSet, { type: schema.getRootType(operation.operation) ?? undefined, depth: 1, times: 1 });
  if (operation.variableDefinitions?.some(({ variable }) => isSpecial(variable.name))) cost.isPlain = false;
  if (moves > 0 && moves === cost.roots) cost.budget = "moves";
  return cost;
}

function isSpecial(name: NameNode | undefined): boolean {
  return name !== undefined && name.value in Object.prototype;
}

function isSkipped(node: SelectionNode, variables: Record<string, unknown>): boolean {
  if (!node.directives?.length) return false;
  return (
    getDirectiveValues(GraphQLSkipDirective, node, variables)?.if === true ||
    getDirectiveValues(GraphQLIncludeDirective, node, variables)?.if === false
  );
}
