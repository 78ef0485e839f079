import { lowerFirst, upperFirst } from "es-toolkit";
import type { LoggedTypes } from "./change-log.sql.ts";
import type { Logging, Subject } from "./events.ts";
import { nodeRulesOf } from "./nodes.ts";
import { perApp, type Services } from "./services.ts";

export type LoggedEvent = Logging<object> & Required<Pick<Logging<object>, "subjects" | "as">>;

export const loggedTypesOf = perApp((services): LoggedTypes =>
  [...nodeRulesOf(services)].flatMap(([type, { log }]) => (log ? [[type, log]] : [])),
);

function subjectsByName(name: string): LoggedEvent["subjects"] {
  return (event) => {
    const fields = event as Record<string, { id?: unknown } | undefined>;
    const id = (fields[name] ?? fields.after)?.id ?? fields[`${name}Id`];
    return typeof id === "number" ? [{ type: upperFirst(name), id } satisfies Subject] : [];
  };
}

/** Holds the events that join the log. */
export const loggedEventsOf = perApp((services) => {
  const logged = new Map<string, LoggedEvent>();
  for (const [type, { log }] of services.features.flatMap(({ events = {} }) => Object.entries(events))) {
    const [name = ""] = type.split(".");
    if (log && (log.subjects || nodeRulesOf(services).has(upperFirst(name))))
      logged.set(type, { as: type, subjects: subjectsByName(name), ...(log as Logging<object>) });
  }
  return logged;
});

/** Lists the types that an entry can have. Anything may change or go along with what it refers to. */
export const changeTypesOf = perApp((services) => {
  const ofEvents = Array.from(loggedEventsOf(services).values(), ({ as }) => as);
  const ofSideEffects = loggedTypesOf(services).flatMap(([type, { mentions, partOf, canSee }]) => [
    ...(mentions ? [`${lowerFirst(type)}.changed`] : []),
    ...((partOf ?? canSee) ? [`${lowerFirst(type)}.deleted`] : []),
  ]);
  return [...new Set([...ofEvents, ...ofSideEffects])].sort();
});

/** Gives the types that a name stands for: itself, or with `*`, as in `seat.*`, all that begin so. */
export function changeTypesNamed(services: Services, name: string): string[] {
  return changeTypesOf(services).filter((type) =>
    name.endsWith("*") ? type.startsWith(name.slice(0, -1)) : type === name,
  );
}
