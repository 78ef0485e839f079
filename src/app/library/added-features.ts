import { mapValues, omit, pick, uniq } from "es-toolkit";
import { SetupError } from "../../common/errors.ts";
import { migratePlugin, schemaOfPlugin } from "../../db/plugin-migrations.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { byAnyone, type EventOf } from "../../domain/core/events.ts";
import type { DomainFeature, NodeRules } from "../../domain/core/feature.ts";
import { findUndeclared } from "../../domain/core/find-undeclared.ts";
import { eventsOf } from "../../domain/core/record-event.ts";
import { createScope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { personalRulesOf, type TableRules } from "../../domain/core/table-rules.ts";
import { STAND_IN_GAME } from "../../domain/games/stand-in.ts";
import { nodeIdOfSubject } from "../../domain/changes/change-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import type { Feature } from "../../server/feature.ts";
import { pluginScopeOf, pluginTransactionOf, type PluginQuota } from "./plugin-scope.ts";
import { countRowsBy } from "./plugin.sql.ts";
import type * as library from "./types.ts";

function withStandIn(event: object): object {
  return mapValues(event as Record<string, object>, (value, name) =>
    ["session", "before", "after"].includes(name) && "gameId" in value
      ? { ...value, gameId: value.gameId ?? STAND_IN_GAME.id }
      : value,
  );
}

function tableRulesOf(name: string, table: library.Table): TableRules {
  if (!("quota" in table)) return table;

  const count = async (tx: Transaction, id: number): Promise<number> =>
    (await queryIn(tx, countRowsBy(name, table.quota.column, id)))[0]?.count ?? 0;
  const quota: PluginQuota = { ...table.quota, count };
  return { ...table, quotas: [quota] };
}

function namesOf({ events = {}, notificationKinds = [], ...feature }: DomainFeature): string[] {
  const lists = personalRulesOf([feature]).flatMap((rule) => ("myData" in rule ? rule.myData : []));
  return [...Object.keys(events), ...notificationKinds.map(({ name }) => name), ...lists];
}

/** Migrates the plug-in's tables, and refuses to start if its declaration leaves something out. */
async function prepare(
  services: Services,
  { name, migrations = [], tables = {}, listeners = {} }: library.Plugin,
  feature: Feature,
): Promise<void> {
  await migratePlugin(services.db.connection, name, migrations);
  const taken = services.features.flatMap(namesOf);
  const problems = [
    ...(await findUndeclared(services.db, [feature], schemaOfPlugin(name))),
    ...Object.entries(tables).flatMap(([table, rules]) =>
      "quota" in rules || "limitedBy" in rules ? [] : `The table ${table} needs a \`quota\` or \`limitedBy\`.`,
    ),
    ...Object.keys(listeners).flatMap((type) => (eventsOf(services).has(type) ? [] : `There is no event ${type}.`)),
    ...uniq(namesOf(feature)).flatMap((own) =>
      taken.indexOf(own) === taken.lastIndexOf(own) ? [] : `The name ${own} is taken.`,
    ),
  ];
  if (problems.length > 0) throw new SetupError(`The plug-in ${name} cannot start. ${problems.join(" ")}`);
}

function featureOf(plugin: library.Plugin): Feature {
  const { name, tables = {}, nodes = {}, events = [], listeners = {}, notificationKinds = {} } = plugin;
  if (!/^[a-z][a-z\d_]{0,39}$/.test(name))
    throw new SetupError(`A plug-in's name must have up to 40 small letters, digits or underscores, unlike “${name}”.`);
  const feature: Feature = {
    resolvers: plugin.resolvers,
    apolloPlugins: plugin.apolloPlugins,
    tables: mapValues(tables, (table, tableName) => tableRulesOf(tableName, table)) as Feature["tables"],
    nodes: mapValues(nodes, (find): NodeRules => ({ find: (scope, id) => find(pluginScopeOf(scope), id) })),
    events: Object.fromEntries(events.map((type) => [type, byAnyone()])),
    listeners: mapValues(
      listeners as Record<string, (tx: library.Transaction, event: object) => unknown>,
      (listener) => (tx: Transaction, event: object, services: Services) =>
        listener(pluginTransactionOf(tx, services), event),
    ),
    notificationKinds: Object.entries(notificationKinds).map(([kindName, kind]) => ({ ...kind, name: kindName })),
    prepare: (services) => prepare(services, plugin, feature),
  };
  return feature;
}

/** Listeners to these get the rows. Any other type gets its entry in the log of changes. */
const WITH_ROWS: (keyof library.Events)[] = [
  "player.signedUp",
  "player.deleted",
  "session.created",
  "session.changed",
  "session.deleted",
  "session.cancelled",
  "session.reinstated",
  "seat.joined",
  "seat.added",
  "seat.promoted",
  "seat.left",
  "seat.removed",
  "quest.posted",
  "score.changed",
  "match.ended",
];

type AddedListeners = Record<string, ((event: object) => unknown) | undefined>;

async function tellOfChanges(
  listeners: AddedListeners,
  { changes }: EventOf<"changes.published">,
  services: Services,
): Promise<void> {
  const scope = createScope(services, null);
  for (const change of changes.filter(({ type, audience }) => listeners[type] && audience !== "MEMBERS")) {
    const { type, at, subjectId: id } = change;
    const told: library.Change = {
      type,
      at,
      id,
      subjectId: nodeIdOfSubject(change),
      actor: await playerById(scope, change.actorId),
    };
    try {
      await listeners[type]?.(told);
    } catch (error) {
      services.log.error({ err: error, event: type }, "a listener failed");
    }
  }
}

/** Turns what a program passes to the library into features. */
export function addedFeatures({ resolvers, listeners = {}, plugins = [] }: library.GuildhallOptions): Feature[] {
  const all = listeners as AddedListeners;
  const afterCommit: Feature["afterCommit"] = {
    ...mapValues(pick(all, WITH_ROWS), (listener) => (event: object) => listener?.(withStandIn(event))),
    "changes.published": (event, services) => tellOfChanges(omit(all, WITH_ROWS), event, services),
  };
  return [...plugins.map(featureOf), { resolvers, afterCommit }];
}
