import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLSchema,
  isLeafType,
  isListType,
  isObjectType,
} from "graphql";
import { pace } from "../../common/pace.ts";
import type { Context } from "./context.ts";

/** Runs `execute` with its lists' items resolved one after another, and with pauses in which others get a turn. */
export async function withPacedLists<Result>(context: Context, execute: () => Promise<Result>): Promise<Result> {
  const yieldIfDue = pace();
  let line = Promise.resolve();
  let isOver = false;
  // After a failure has made a list null, its remaining items would be resolved for nothing.
  const next = (): Promise<void> => (isOver ? new Promise(() => undefined) : yieldIfDue());
  context.nextItem = () => (line = line.then(next));
  return execute().finally(() => (isOver = true));
}

/** An executor resolves a whole list in one go. A costly operation gets its items one by one, and so blocks no one. */
export function paceLists(schema: GraphQLSchema): void {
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
