import { isAsyncFunction } from "node:util/types";
import {
  type DocumentNode,
  getNamedType,
  type GraphQLSchema,
  isAbstractType,
  type OperationDefinitionNode,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { type CompiledQuery, compileQuery, isCompiledQuery } from "graphql-jit";

export type Compiled = CompiledQuery["query"];

/**
 * Compiles an operation, or returns null where graphql-jit differs from graphql-js: on a name such as `__proto__`, and
 * on a union or an interface that tells its types apart asynchronously, as TypeGraphQL's do.
 */
export function compile(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
): Compiled | null {
  const types = new TypeInfo(schema);
  const differences: unknown[] = [];
  visit(
    document,
    visitWithTypeInfo(types, {
      Name(node) {
        if (node.value in Object.prototype) differences.push(node);
      },
      Field(node) {
        const type = getNamedType(types.getType());
        if (isAbstractType(type) && isAsyncFunction(type.resolveType)) differences.push(node);
      },
    }),
  );
  if (differences.length > 0) return null;
  const compiled = compileQuery(schema, document, operation.name?.value, { disablingCapturingStackErrors: true });
  return isCompiledQuery(compiled) ? compiled.query : null;
}
