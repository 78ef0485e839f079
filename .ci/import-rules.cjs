const LAYERS = ["cli", "server", "api", "domain", "engines", "db", "common"];
const FEATURES = [
  "core",
  "players",
  "notifications",
  "webhooks",
  "games",
  "import",
  "sessions",
  "scores",
  "regions",
  "quests",
  "arcade",
  "ballwar",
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
    forbid("web-is-imported", "^src/(?!web/)", "^src/web/"),
    forbid("web-imports-server", "^src/web/", "^src/(?!web/)"),
    { name: "cycle", severity: "error", from: {}, to: { circular: true } },
    {
      name: "server-needs-dev-dependency",
      severity: "error",
      from: { path: "^src/(?!web/)" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], pathNot: "@types/" },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules|generated" } },
};
