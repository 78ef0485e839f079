import {
  getNamedType,
  isInputObjectType,
  Kind,
  OperationTypeNode,
  TypeInfo,
  visit,
  visitWithTypeInfo,
  type DocumentNode,
  type GraphQLSchema,
  type GraphQLType,
  type OperationDefinitionNode,
} from "graphql";
import { compileQuery, isCompiledQuery, type CompiledQuery } from "graphql-jit";

export interface Compiled {
  query: CompiledQuery["query"];
  /** These variables are used inside a list or an input, where graphql-jit turns an omitted one into null. */
  nestedVariables: string[];
}

/**
 * Compiles an operation, or returns null where graphql-jit differs from graphql-js. graphql-jit carries on after a
 * failed mutation field, leaves out an input's defaults, and differs on directives and on names such as `__proto__`. It
 * never finishes compiling a variable of a recursive input type.
 */
export function compile(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
): Compiled | null {
  if (operation.operation === OperationTypeNode.MUTATION) return null;
  const types = new TypeInfo(schema);
  const nestedVariables = new Set<string>();
  const differences: unknown[] = [];
  visit(
    document,
    visitWithTypeInfo(types, {
      Directive: (node) => void differences.push(node),
      Name(node) {
        if (node.value in Object.prototype) differences.push(node);
      },
      ObjectValue(node) {
        const type = getNamedType(types.getInputType());
        const fields = isInputObjectType(type) ? Object.values(type.getFields()) : [];
        if (fields.some(({ defaultValue }) => defaultValue !== undefined)) differences.push(node);
      },
      VariableDefinition(node) {
        if (isRecursive(types.getInputType())) differences.push(node);
      },
      Variable({ name }, _key, parent) {
        if (Array.isArray(parent) || (parent && "kind" in parent && parent.kind === Kind.OBJECT_FIELD))
          nestedVariables.add(name.value);
      },
    }),
  );
  if (differences.length > 0) return null;
  const compiled = compileQuery(schema, document, operation.name?.value, { disablingCapturingStackErrors: true });
  return isCompiledQuery(compiled) ? { query: compiled.query, nestedVariables: [...nestedVariables] } : null;
}

function isRecursive(wrapped: GraphQLType | null | undefined, above: GraphQLType[] = []): boolean {
  const type = getNamedType(wrapped);
  if (!isInputObjectType(type)) return false;
  if (above.includes(type)) return true;
  return Object.values(type.getFields()).some((field) => isRecursive(field.type, [...above, type]));
}
