/** Each may import only the ones that follow it. */
const LAYERS = ["cli", "app", "connections", "import", "api", "server", "graphql", "domain", "engines", "db", "common"];

function forbid(name, from, to) {
  return { name, severity: "error", from: { path: from }, to: { path: to } };
}

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) =>
      forbid(`${layer}-imports-upwards`, `^src/${layer}/`, `^src/(${LAYERS.slice(0, index + 1).join("|")})/`),
    ),
    forbid("folder-is-no-layer", `^src/(?!(${LAYERS.join("|")}|web)/|index\\.ts$)`, "."),
    forbid("core-imports-feature", "^src/domain/core/", "^src/domain/(?!core/)"),
    // Where two features would import each other, one listens to the other's events.
    {
      name: "features-import-each-other",
      severity: "error",
      scope: "folder",
      from: { path: "^src/(domain|connections)/[^/]+$" },
      to: { circular: true },
    },
    forbid("api-imports-db", "^src/(api|server|graphql)/", "^src/db/"),
    forbid("engines-import-db", "^src/engines/", "^src/db/"),
    forbid("entry-is-imported", "^src/", "^src/index\\.ts$"),
    forbid("web-is-imported", "^src/(?!web/)", "^src/web/"),
    forbid("web-imports-server", "^src/web/", "^src/(?!web/)"),
    {
      name: "sql-outside-sql-file",
      severity: "error",
      from: { path: "^src/(?!db/)", pathNot: "\\.sql\\.ts$" },
      to: { path: "^src/db/sql\\.ts$|node_modules/kysely/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "cycle",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "server-needs-dev-dependency",
      severity: "error",
      from: { path: "^src/(?!web/)" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], pathNot: "@types/", dependencyTypesNot: ["type-only"] },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules|generated" } },
};
