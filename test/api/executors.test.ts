import fc from "fast-check";
import { buildSchema, execute, getOperationAST, getVariableValues, parse, validate } from "graphql";
import { expect, test } from "vitest";
import { Executor, RUNS_BEFORE_COMPILING } from "../../src/graphql/operation/executor.ts";

// A schema of its own, with every kind of argument and failure, since Guildhall's has only some of them today.
const FIELDS = `
  echo(n: Int, text: String = "default", list: [Int], plain: Plain, filled: Filled, tree: Tree): String
  child(fail: Failure): Node
  sureChild(fail: Failure): Node!
  children(fail: Failure): [Node!]
  value(fail: Failure): Int
  sureValue(fail: Failure): Int!`;
const schema = buildSchema(`
  enum Failure { NONE LATER THROW REJECT NULL }
  input Plain { n: Int, text: String, list: [Int], inner: Inner }
  input Inner { n: Int, text: String }
  input Tree { branch: Tree }
  input Filled { n: Int = 7, text: String }
  type Node { ${FIELDS} }
  type Query { ${FIELDS} }
  type Mutation { ${FIELDS} }`);

const sorted = (_key, value) =>
  value?.constructor === Array || Object(value) !== value
    ? value
    : Object.fromEntries(Object.entries(value).sort(([one], [other]) => one.localeCompare(other)));

for (const type of ["Query", "Mutation", "Node"]) {
  for (const field of Object.values(schema.getType(type).getFields())) {
    field.resolve = (_parent, args, context, { path }) => {
      if (type === "Mutation") context.changes.push(path.key);
      if (field.name === "echo") return JSON.stringify(args, sorted);
      const value = field.name === "children" ? [{}, Promise.resolve({})] : /child/i.test(field.name) ? {} : 1;
      if (args.fail === "THROW") throw new Error("thrown");
      if (args.fail === "REJECT") return Promise.reject(new Error("rejected"));
      return args.fail === "NULL" ? null : args.fail === "LATER" ? Promise.resolve(value) : value;
    };
  }
}

const VARIABLES = {
  n: ["Int", fc.nat(9)],
  preset: ["Int = 3", fc.nat(9)],
  text: ["String", fc.constantFrom("", "a", '"`${1}\\')],
  list: ["[Int]", fc.constantFrom([], [1, null], 2)],
  plain: ["Plain", fc.constantFrom({}, { n: null }, { inner: { text: "b" } })],
  filled: ["Filled", fc.constantFrom({}, { n: null }, { text: "c" })],
  tree: ["Tree", fc.constant({ branch: {} })],
  on: ["Boolean! = true", fc.boolean()],
  off: ["Boolean! = false", fc.boolean()],
  fail: ["Failure", fc.constantFrom("NONE", "THROW", "REJECT", "NULL")],
};
const variables = fc.record(
  Object.fromEntries(
    Object.entries(VARIABLES).map(([name, [type, value]]) => [name, type.includes("!") ? value : fc.option(value)]),
  ),
  { requiredKeys: [] },
);

const some = (members) =>
  fc.record(members, { requiredKeys: [] }).map((chosen) =>
    Object.entries(chosen)
      .filter((_entry, at) => at < 3)
      .map(([name, value]) => `${name}: ${value}`)
      .join(", "),
  );
const one = (members) =>
  fc.oneof(...Object.entries(members).map(([name, value]) => value.map((text) => `${name}: ${text}`)));
const braced = (members) => some(members).map((text) => `{ ${text} }`);
const n = fc.constantFrom("1", "null", "$n", "$preset");
const text = fc.constantFrom('"x"', "null", "$text");
const list = fc.oneof(
  fc.constantFrom("$list", "4"),
  fc.array(n, { maxLength: 2 }).map((items) => `[${items}]`),
);
const plain = fc.oneof(fc.constant("$plain"), braced({ n, text, list, inner: braced({ n, text }) }));
const filled = fc.oneof(fc.constant("$filled"), braced({ n, text }));
const failure = fc.constantFrom("NONE", "NONE", "LATER", "LATER", "THROW", "REJECT", "NULL", "$fail");

const directive = fc.constantFrom(
  "",
  "",
  "@skip(if: true)",
  "@skip(if: $off)",
  "@include(if: $on)",
  "@include(if: $off) @skip(if: $on)",
);

function selections(depth) {
  const leaves = [
    one({ n, text, list, plain, filled, tree: fc.constant("$tree") }).map((argument) => `echo(${argument})`),
    braced({ n, text }).map((input) => `echo(plain: ${input})`),
    fc.tuple(fc.constantFrom("value", "sureValue"), failure).map(([name, fail]) => `${name}(fail: ${fail})`),
  ];
  const parents = () =>
    fc
      .tuple(
        fc.constantFrom("child", "sureChild", "children"),
        failure,
        selections(depth - 1),
        fc.array(directive, { maxLength: 2 }),
        directive,
      )
      .map(([name, fail, inner, ofFragments, own]) => {
        const fragments = ofFragments.map((each) => `... on Node ${each} ${inner}`);
        return `${name}(fail: ${fail}) ${own} ${fragments.length > 0 ? `{ ${fragments.join(" ")} }` : inner}`;
      });
  return fc
    .array(fc.oneof(...leaves, ...(depth > 0 ? [parents(), parents()] : [])), { minLength: 1, maxLength: 3 })
    .map((fields) => `{ ${fields.map((field, at) => `f${at}: ${field}`).join(" ")} }`);
}

const operations = fc
  .tuple(fc.constantFrom("query", "query", "query", "mutation"), selections(2))
  .map(([kind, body]) => {
    const used = Object.entries(VARIABLES).filter(([name]) => new RegExp(`\\$${name}\\b`).test(body));
    return `${kind} ${used.length > 0 ? `(${used.map(([name, [type]]) => `$${name}: ${type}`)})` : ""} ${body}`;
  });

/** Where several fields fail under one null, an executor may report any of them, so an error counts by that null. */
async function outcomeOf(run) {
  const context = { changes: [] };
  const { data, errors = [] } = await run(context);
  const nulls = errors.map(({ path }) => {
    let [value, length] = [data, 0];
    while (value !== null) value = value[path[length++]];
    return path.slice(0, length).join(".");
  });
  return { data: JSON.stringify(data), nulls: [...new Set(nulls)].sort(), changes: context.changes };
}

test("a compiled operation gives what graphql-js gives, whatever its variables and failures", async () => {
  let compiledCount = 0;
  await fc.assert(
    fc.asyncProperty(operations, fc.array(variables, { minLength: 4, maxLength: 4 }), async (source, inputs) => {
      const document = parse(source);
      expect(validate(schema, document)).toEqual([]);
      const operation = getOperationAST(document);
      const executor = new Executor(schema);
      const run = (given, context) => {
        const { coerced } = getVariableValues(schema, operation.variableDefinitions, given);
        return executor.execute({ document, operation, variables: coerced, context, cost: { selections: 1 } });
      };
      for (let count = 0; count < RUNS_BEFORE_COMPILING; count++) await run({}, { changes: [] });
      for (const variableValues of inputs) {
        expect(await outcomeOf((context) => run(variableValues, context))).toEqual(
          await outcomeOf((contextValue) => execute({ schema, document, variableValues, contextValue })),
        );
      }
      compiledCount += executor.compiled.size;
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(compiledCount).toBeGreaterThan(200);
});
