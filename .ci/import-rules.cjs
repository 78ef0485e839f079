const LAYERS = ["cli", "app", "server", "api", "domain", "engines", "db", "common"];
const FEATURES = [
  "core",
  "players",
  "games",
  "sessions",
  "series",
  "comments",
  "polls",
  "schedule",
  "shelves",
  "plays",
  "import",
  "reminders",
  "calendar",
  "scores",
  "regions",
  "quests",
  "arcade",
  "ballwar",
  "notifications",
  "webhooks",
  "mail",
  "sign-in",
  "discord",
  "nodes",
  "idempotency",
  "admin",
];

function forbid(name, from, to) {
  return { name, severity: "error", from: { path: from }, to: { path: to } };
}

/** Each folder may import only the ones that follow it. */
function downwards(parent, folders) {
  return folders
    .slice(1)
    .map((folder, index) =>
      forbid(
        `${folder}-imports-upwards`,
        `^${parent}/${folder}/`,
        `^${parent}/(${folders.slice(0, index + 1).join("|")})/`,
      ),
    );
}

module.exports = {
  forbidden: [
    ...downwards("src", LAYERS),
    ...downwards("src/domain", FEATURES.toReversed()),
    forbid("api-imports-db", "^src/(api|server)/", "^src/db/"),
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
    { name: "cycle", severity: "error", from: {}, to: { circular: true } },
    {
      name: "server-needs-dev-dependency",
      severity: "error",
      from: { path: "^src/(?!web/)" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], pathNot: "@types/", dependencyTypesNot: ["type-only"] },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules|generated" } },
};
