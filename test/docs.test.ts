import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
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
const pagesIn = (path) =>
  path.endsWith(".md") ? [path] : statSync(path).isDirectory() ? filesIn(path).flatMap(pagesIn) : [];
const pages = ["README.md", ...pagesIn("docs")];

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

test("every setting is documented, and every page is in the README and the index", () => {
  for (const name of SETTING_NAMES) expect(read("docs/operators/configuration.md")).toContain(`\`${name}\``);
  for (const page of pages.slice(1)) expect(read("README.md")).toContain(`(${page})`);
  for (const page of pages.filter((path) => !path.endsWith("README.md")))
    expect(read("docs/README.md")).toContain(`(${page.replace("docs/", "")})`);
});

const proseOf = (page) => read(page).replaceAll(/^```.*?^```/gms, "");

/** Names each heading as GitHub does. */
function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replaceAll(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link leads to a file, and to a heading if it names one", () => {
  const broken = [...pages, "CHANGELOG.md", "test/bench/README.md"].flatMap((page) =>
    [...proseOf(page).matchAll(/(?:\]\(|src=")([^)"]+)/g)]
      .filter(([, link]) => !/^[a-z]+:/.test(link) && !resolves(page, link))
      .map(([, link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every reason for a refusal is in the manual", () => {
  const files = readdirSync("src", { recursive: true }).filter((file) => /^(?!web|db\/generated).*\.ts$/.test(file));
  const source = files.map((file) => read(`src/${file}`)).join("\n");
  const reasons = [
    ...source.matchAll(/(?:(?:conflict|forbidden|tooComplex)\(|Refusal\(\s*"\w+",|reason:)\s*"([A-Z_]+)"/g),
  ].map(([, reason]) => reason);
  expect(reasons.length).toBeGreaterThan(100);
  expect(
    reasons.filter((reason) => !reason.endsWith("_NOT_FOUND") && !read("docs/api/basics.md").includes(`\`${reason}\``)),
  ).toEqual([]);
});
