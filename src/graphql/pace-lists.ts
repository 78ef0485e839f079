import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isLeafType,
  isListType,
  isObjectType,
  type GraphQLSchema,
} from "graphql";
import { pace } from "../common/pace.ts";
import type { Context } from "./context.ts";

/** Resolves the items of every list one at a time, with pauses in which other requests can run. */
export async function withPacedLists<Result>(context: Context, execute: () => Promise<Result>): Promise<Result> {
  const yieldIfDue = pace();
  let line = Promise.resolve();
  let isOver = false;
  // Once a failure has ended the operation, the remaining items are never resolved.
  const next = (): Promise<void> => (isOver ? new Promise(() => undefined) : yieldIfDue());
  context.nextItem = () => (line = line.then(next));
  return execute().finally(() => (isOver = true));
}

/** Wraps each list field so that `withPacedLists` can pause between its items. Executors never pause by themselves. */
export function makeListsPausable(schema: GraphQLSchema): void {
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  for (const type of types.filter(({ name }) => !name.startsWith("__"))) {
    for (const field of Object.values(type.getFields())) {
      if (!isListType(getNullableType(field.type)) || isLeafType(getNamedType(field.type))) continue;
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (source, args, context: Context, info) => {
        const list: unknown = resolve(source, args, context, info);
        const { nextItem } = context;
        if (!nextItem) return list;
        return Promise.resolve(list as unknown[] | null).then((items) =>
          items?.map((item) => nextItem().then(() => item)),
        );
      };
    }
  }
}
