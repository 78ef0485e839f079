import { isNil } from "es-toolkit";
import {
  defaultFieldResolver,
  getNullableType,
  isListType,
  isObjectType,
  type GraphQLField,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from "graphql";
import { nodeIdOf } from "../common/id.ts";
import type { Context } from "./context.ts";
import { isNodeType } from "./idempotency/references.ts";

/** Names a mutation field by its key in the reply, with the ids in its result. */
export interface Committed {
  field: string;
  ids: string[];
  nodeIds: string[];
}

/** A later field's failure can make all of `data` null, so each field notes its own result. */
export function noteCommits(schema: GraphQLSchema): void {
  for (const field of Object.values<GraphQLField<unknown, Context>>(schema.getMutationType()?.getFields() ?? {})) {
    const resolve = field.resolve ?? defaultFieldResolver;
    field.resolve = async (source, args, context, info) => {
      const value: unknown = await resolve(source, args, context, info);
      (context.commits ??= []).push({ value, info });
      return value;
    };
  }
}

async function describe(context: Context, result: unknown, info: GraphQLResolveInfo): Promise<Committed> {
  const committed: Committed = { field: String(info.path.key), ids: [], nodeIds: [] };
  async function collect(declared: GraphQLOutputType, value: unknown): Promise<void> {
    const type = getNullableType(declared);
    if (isNil(value)) return;
    if (isListType(type)) {
      for (const item of value as unknown[]) await collect(type.ofType, item);
    } else if (isObjectType(type)) {
      const row = value as Record<string, unknown>;
      const { id, ...others } = type.getFields();
      if (isNodeType(type)) committed.nodeIds.push(nodeIdOf(type.name, row.id as number));
      if (id) await collect(id.type, id.resolve ? await id.resolve(row, {}, context, info) : row.id);
      else for (const field of Object.values(others)) await collect(field.type, row[field.name]);
    } else if (type.name === "ID") committed.ids.push((value as number | string).toString());
  }
  await collect(info.returnType, result);
  return committed;
}

export function committedIn(context: Context): Promise<Committed[]> {
  return Promise.all((context.commits ?? []).map(({ value, info }) => describe(context, value, info)));
}
