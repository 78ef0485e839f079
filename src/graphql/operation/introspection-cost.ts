import {
  getNamedType,
  Kind,
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { getOrCreate } from "../../common/get-or-create.ts";
import { MAX_COST } from "./limits.ts";
import { tooComplex } from "./request-error.ts";

/** Each step adds at least a point, so an operation that takes this many is far over the limit. */
const MAX_STEPS = 3 * MAX_COST;

export interface OperationParts {
  schema: GraphQLSchema;
  isSkipped(node: SelectionNode): boolean;
  selectionsOfFragment(node: Exclude<SelectionNode, FieldNode>): SelectionSetNode;
  argumentsOf(field: GraphQLField<unknown, unknown>, node: FieldNode): Record<string, unknown>;
}

/**
 * Returns a function that counts the fields that `__schema` or `__type` will resolve. It walks the schema's real lists,
 * so it need not guess their lengths.
 */
export function introspectionCounter(
  parts: OperationParts,
): (field: GraphQLField<unknown, unknown>, node: FieldNode) => number {
  const info = { schema: parts.schema } as GraphQLResolveInfo;
  const counted = new Map<SelectionSetNode, Map<unknown, number>>();
  let steps = 0;

  function step(): void {
    if (++steps > MAX_STEPS)
      throw tooComplex("TOO_COSTLY", `The operation costs far more than ${MAX_COST}. Ask for fewer fields.`);
  }

  function countField(field: GraphQLField<unknown, unknown> | undefined, node: FieldNode, parent?: unknown): number {
    const { selectionSet } = node;
    if (!field || !selectionSet) return 1;
    const value = field.resolve?.(parent, parts.argumentsOf(field, node), null, info) ?? [];
    const type = getNamedType(field.type) as GraphQLObjectType;
    return [value].flat().reduce<number>((sum, child) => sum + countSelections(selectionSet, type, child), 1);
  }

  function countSelections(set: SelectionSetNode, type: GraphQLObjectType, parent: unknown): number {
    step();
    const byParent = getOrCreate(counted, set, () => new Map<unknown, number>());
    return getOrCreate(byParent, parent, () => {
      let count = 0;
      for (const node of set.selections) {
        step();
        if (parts.isSkipped(node)) count++;
        else if (node.kind === Kind.FIELD) count += countField(type.getFields()[node.name.value], node, parent);
        else count += countSelections(parts.selectionsOfFragment(node), type, parent);
      }
      return count;
    });
  }

  return countField;
}
