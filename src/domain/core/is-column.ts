import { Prisma } from "../../db/generated/client.ts";

/** Tells whether `schema.prisma` has such a model, with a stored field of that name. */
export function isColumn(model: string, name: string): boolean {
  return Object.hasOwn(Prisma.ModelName, model) && name in Prisma[`${model as Prisma.ModelName}ScalarFieldEnum`];
}
