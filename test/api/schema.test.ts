import { lexicographicSortSchema, printSchema } from "graphql";
import { expect, test } from "vitest";
import { createSchema } from "../../src/index.ts";

const schema = createSchema();

test("schema.graphql is the schema (npm run schema rewrites it)", async () => {
  await expect(`${printSchema(lexicographicSortSchema(schema))}\n`).toMatchFileSnapshot("../../schema.graphql");
});

test("every type, field, argument and enum value has a description", () => {
  const undescribed = (thing, path) => [
    ...(thing.description ? [] : [path]),
    ...[...Object.values(thing.getFields?.() ?? {}), ...(thing.args ?? []), ...(thing.getValues?.() ?? [])].flatMap(
      (part) => undescribed(part, `${path}.${part.name}`),
    ),
  ];
  const ours = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  expect(ours.flatMap((type) => undescribed(type, type.name))).toEqual([]);
});
