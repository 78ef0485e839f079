import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import runtime from "relay-runtime/package.json";
import { expect, inject, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { openSession, useHall } from "../support/hall.ts";
import { runProgram, snippetsIn } from "../support/manual.ts";
import { npm } from "../support/npm.ts";

const hall = useHall();

const DOCUMENTS = `
graphql\`query pageQuery($first: Int, $last: Int) {
  me { id name ...page_player @arguments(first: $first, last: $last) }
  region(id: "1") { id name }
}\`;
graphql\`fragment page_player on Player @refetchable(queryName: "pageMoreQuery") @argumentDefinitions(
  first: { type: "Int" }, after: { type: "String" }, last: { type: "Int" }, before: { type: "String" }
) {
  sessions(first: $first, after: $after, last: $last, before: $before) @connection(key: "page_sessions") {
    edges { node { title } }
  }
}\`;`;

/** Does what `usePaginationFragment` does, without React, and prints the store's view of it. */
const walk = (folder, direction, variables) => `
const { default: query } = await import(${JSON.stringify(join(folder, "pageQuery.graphql.js"))});
const { default: fragment } = await import(${JSON.stringify(join(folder, "page_player.graphql.js"))});
const { me, region } = await relay.fetchQuery(environment, query, ${JSON.stringify(variables)}).toPromise();
const selector = relay.getSelector(fragment, me);
const { paginationRequest, paginationMetadata } = relay.getPaginationMetadata(fragment, "test");
const [more, cursor] = ${JSON.stringify(direction === "forward" ? ["hasNextPage", "endCursor"] : ["hasPreviousPage", "startCursor"])};
let { data } = environment.lookup(selector);
while (data.sessions.pageInfo[more]) {
  const next = relay.getPaginationVariables("${direction}", 2, data.sessions.pageInfo[cursor], selector.variables, {}, paginationMetadata);
  await relay.fetchQuery(environment, paginationRequest, { ...next, nodeId: data.nodeId }).toPromise();
  ({ data } = environment.lookup(selector));
}
console.log(JSON.stringify([me.id, me.name, region.id, region.name, data.sessions.edges.map(({ node }) => node.title)]));`;

test("Relay compiles a refetchable connection and pages it both ways, and keeps player 1 and region 1 apart", async () => {
  const ada = await hall.player("ada");
  const titles = ["A", "B", "C", "D", "E"];
  for (const [index, title] of titles.entries()) await openSession(ada, { title, startsAt: hall.in(index * DAY) });

  const project = mkdtempSync(join(inject("workspace").directory, "relay-"));
  mkdirSync(join(project, "src"));
  cpSync("schema.graphql", join(project, "schema.graphql"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "relay.config.json"), snippetsIn("docs/api/clients.md", "json")[0]);
  writeFileSync(join(project, "src/page.js"), DOCUMENTS);
  // The compiler takes over 100 MB, so it is fetched here and not by every `npm start`.
  await npm(project, "install", `relay-compiler@${runtime.version}`);
  await npm(project, "exec", "relay-compiler");

  const setUp = snippetsIn("docs/api/clients.md", "js", hall.url).find((code) => code.includes("relay-runtime"));
  for (const [direction, variables] of Object.entries({ forward: { first: 2 }, backward: { last: 2 } })) {
    const code = setUp + walk(join(project, "src/__generated__"), direction, variables);
    // Relay's files import each other without an extension, which a bundler allows and Node alone does not.
    const program = runProgram(code, ada.token, ["--import=tsx"]);
    await program.exit;
    expect(program.output.trim()).toBe(JSON.stringify(["1", "ada", "1", "Home", titles]));
  }
});
