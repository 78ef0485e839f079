import { getMetadataStorage } from "type-graphql";
import { isColumn } from "../domain/core/is-column.ts";

/**
 * Has a field that shows a column of its model read straight from the row, unless it has a guard or a middleware.
 * TypeGraphQL's `simpleResolvers` would skip those too. Other fields keep their resolvers, since they may hold a
 * promise, and graphql-jit awaits only what a resolver returns.
 */
export function readColumnsDirectly(): void {
  const storage = getMetadataStorage();
  const typeNames = new Map(storage.objectTypes.map(({ target, name }) => [target, name]));
  const wrappedFields = [...storage.authorizedFields, ...storage.middlewares];
  const wrappedClasses = [...storage.authorizedResolver, ...storage.resolverMiddlewares];
  for (const field of storage.fields) {
    const isWrapped =
      wrappedClasses.some(({ target }) => target === field.target) ||
      wrappedFields.some(({ target, fieldName }) => target === field.target && fieldName === field.name);
    const isRenamed = field.name !== field.schemaName;
    field.simple = !isWrapped && !isRenamed && isColumn(typeNames.get(field.target) ?? "", field.name);
  }
}
