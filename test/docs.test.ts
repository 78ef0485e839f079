import { readdirSync, readFileSync } from "node:fs";
import { Kind, parse } from "graphql";
import { expect, test } from "vitest";
import { SETTING_NAMES } from "../src/app/config.ts";
import { seedDemo } from "../src/cli/demo/seed-demo.ts";
import { Client } from "./support/client.ts";
import { startHall } from "./support/hall.ts";
import { snippetsIn } from "./support/manual.ts";
import { connect } from "./support/socket.ts";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (directory) => readdirSync(directory).map((name) => `${directory}/${name}`);
const pages = ["README.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))];

/** Runs each operation in turn, and takes up any token that one returns, as a reader would. */
async function follow(hall, documents, token) {
  for (const query of documents) {
    for (const { kind, name, operation } of parse(query).definitions) {
      if (kind !== Kind.OPERATION_DEFINITION) continue;
      if (operation === "subscription") {
        // One that has no news yet is still checked, since a refusal would arrive before this answer does.
        const socket = connect(new Client(hall, token));
        const { results } = socket.subscribe(query, {}, name?.value);
        await socket.settle();
        expect(results.flatMap(({ errors }) => errors ?? [])).toEqual([]);
        continue;
      }
      const { data, errors } = await (await new Client(hall, token).post({ query, operationName: name?.value })).json();
      expect(errors, name?.value ?? query).toBeUndefined();
      token = (data.signUp ?? data.logIn)?.token ?? token;
    }
  }
}

const operationsIn = (page) => snippetsIn(page, "graphql");

test("the README's operations work on a new server", async () => {
  expect(operationsIn("README.md")).not.toEqual([]);
  await follow(await startHall(), operationsIn("README.md"));
});

test("the playground's examples work on a new server, in order", async () => {
  await follow(await startHall(), filesIn("src/web/playground/examples").map(read));
});

test("the manual's operations work on the demo", async () => {
  const hall = await startHall();
  const { secret } = await seedDemo(hall.app.services);
  for (const page of pages.slice(1)) await follow(hall, operationsIn(page), secret);
});

test("every setting is documented, and every page is in the README", () => {
  for (const name of SETTING_NAMES) expect(read("docs/configuration.md")).toContain(`\`${name}\``);
  for (const page of pages.slice(1)) expect(read("README.md")).toContain(`(${page})`);
});
