import {
  getNamedType,
  getNullableType,
  isListType,
  isUnionType,
  Kind,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLCompositeType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type InlineFragmentNode,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { getOrCreate } from "../../common/get-or-create.ts";
import { pageSizeOf } from "../../domain/core/pages.ts";
import { requireCostAtMost, type Charge } from "./charges.ts";
import { introspectionCounter } from "./introspection-cost.ts";
import { MAX_COST, MAX_DEPTH } from "./limits.ts";
import { argumentReader } from "./read-arguments.ts";
import { tooComplex } from "./request-error.ts";

const ROOT_WEIGHT = 500;
const INTROSPECTION_WEIGHT = 100;
const USUAL_LIST_SIZE = 10;
const INTROSPECTION_ROOTS = new Map([SchemaMetaFieldDef, TypeMetaFieldDef].map((field) => [field.name, field]));

/** A field may declare these with `@Extensions`. */
interface Hints {
  weight?: number;
  listSize?: number;
  /** The list is as long as this argument is. */
  listSizeFrom?: string;
  /** This limits the cost of the field's selection, for a subscription that resolves it many times a second. */
  maxBeneath?: number;
  isGameMove?: boolean;
}

export interface Cost extends Charge {
  /** This counts the operation's selections after its fragments are expanded. */
  selections: number;
  roots: number;
}

export interface Measurable {
  schema: GraphQLSchema;
  operation: OperationDefinitionNode;
  fragments: Map<string, FragmentDefinitionNode>;
  variables: Record<string, unknown>;
}

/** Holds the totals of one or more selections. */
interface Sum {
  /** These points count for each object that the selections are resolved on. */
  each: number;
  /** These points count once, however many objects there are. */
  once: number;
  depth: number;
  selections: number;
  roots: number;
  moves: number;
}

interface Position {
  type: GraphQLNamedType | null | undefined;
  /** This counts the fields between the root and the selection. */
  depth: number;
  /** This is the page size of the connection that the selection belongs to. */
  pageSize?: number | undefined;
}

const NOTHING: Sum = { each: 0, once: 0, depth: 0, selections: 0, roots: 0, moves: 0 };

function add(one: Sum, other: Sum): Sum {
  return {
    each: one.each + other.each,
    once: one.once + other.once,
    depth: Math.max(one.depth, other.depth),
    selections: one.selections + other.selections,
    roots: one.roots + other.roots,
    moves: one.moves + other.moves,
  };
}

function requireShallow(depth: number): void {
  if (depth > MAX_DEPTH) throw tooComplex("TOO_DEEP", `The operation is nested more than ${MAX_DEPTH} fields deep.`);
}

/**
 * Sums the weights of all the fields that a valid operation may resolve, and throws if a limit is passed. A selection
 * set is measured once for each page size, so nested fragments cannot make measuring slow.
 */
export function measureCost({ schema, operation, fragments, variables }: Measurable): Cost {
  const measured = new Map<SelectionSetNode, Map<number | undefined, Sum>>();
  const { isSkipped, argumentsOf, pointsOfArguments } = argumentReader(variables);
  let countIntrospection: ReturnType<typeof introspectionCounter> | undefined;

  function measureSet(set: SelectionSetNode, position: Position): Sum {
    const byPageSize = getOrCreate(measured, set, () => new Map<number | undefined, Sum>());
    return getOrCreate(byPageSize, position.pageSize, () =>
      set.selections.reduce((sum, node) => add(sum, measureSelection(node, position)), NOTHING),
    );
  }

  function measureSelection(node: SelectionNode, position: Position): Sum {
    const itself = { ...NOTHING, once: 1, selections: 1 };
    if (isSkipped(node)) return itself;
    if (node.kind === Kind.FIELD) return measureField(node, position);
    const { typeCondition, selectionSet } = fragmentOf(node);
    const type = typeCondition ? schema.getType(typeCondition.name.value) : position.type;
    return add(itself, measureSet(selectionSet, { ...position, type }));
  }

  function measureField(node: FieldNode, { type, depth, pageSize }: Position): Sum {
    const introspectionRoot = INTROSPECTION_ROOTS.get(node.name.value);
    if (introspectionRoot) return measureIntrospection(introspectionRoot, node);
    const parent = type as GraphQLCompositeType;
    const field = isUnionType(parent) ? undefined : parent.getFields()[node.name.value];
    // In a valid document this can only be `__typename`.
    if (!field) return { ...NOTHING, each: 1, selections: 1 };

    requireShallow(depth + 1);
    const hints: Hints = field.extensions;
    const values = argumentsOf(field, node);
    // The resolver checks this too, but in a mutation's result that would be after the change is committed.
    const ownPageSize = "first" in values ? Math.max(pageSizeOf(values), 1) : undefined;
    const position = { type: getNamedType(field.type), depth: depth + 1, pageSize: ownPageSize };
    const below = node.selectionSet ? measureSet(node.selectionSet, position) : NOTHING;
    const listSize = hints.listSizeFrom ? (values[hints.listSizeFrom] as unknown[]).length : hints.listSize;
    const size = isListType(getNullableType(field.type)) ? (pageSize ?? listSize ?? USUAL_LIST_SIZE) : 1;
    if (hints.maxBeneath !== undefined) {
      const what = `What is selected under ${field.name}`;
      requireCostAtMost(hints.maxBeneath, size * below.each + below.once, what, "Ask for each field once.");
    }

    return {
      each: (hints.weight ?? (depth === 0 ? ROOT_WEIGHT : 1)) + pointsOfArguments(field, node) + size * below.each,
      once: below.once,
      depth: below.depth + 1,
      selections: below.selections + 1,
      roots: depth === 0 ? 1 : 0,
      moves: hints.isGameMove ? 1 : 0,
    };
  }

  function measureIntrospection(field: GraphQLField<unknown, unknown>, node: FieldNode): Sum {
    const selectionsOfFragment = (spread: Exclude<SelectionNode, FieldNode>): SelectionSetNode =>
      fragmentOf(spread).selectionSet;
    countIntrospection ??= introspectionCounter({ schema, isSkipped, argumentsOf, selectionsOfFragment });
    const count = countIntrospection(field, node);
    return { ...NOTHING, each: INTROSPECTION_WEIGHT + count, selections: count };
  }

  function fragmentOf(node: Exclude<SelectionNode, FieldNode>): InlineFragmentNode | FragmentDefinitionNode {
    return node.kind === Kind.INLINE_FRAGMENT ? node : (fragments.get(node.name.value) as FragmentDefinitionNode);
  }

  const root = { type: schema.getRootType(operation.operation), depth: 0 };
  const { each, once, depth, selections, roots, moves } = measureSet(operation.selectionSet, root);
  requireShallow(depth);
  requireCostAtMost(MAX_COST, each + once, "The operation", "Ask for smaller pages or fewer fields.");
  return { points: each + once, budget: moves > 0 && moves === roots ? "moves" : "requests", selections, roots };
}
