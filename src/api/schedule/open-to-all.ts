import type { ApolloServerPlugin } from "@apollo/server";
import { Kind, type DocumentNode, type SelectionSetNode } from "graphql";
import type { Context } from "../../graphql/context.ts";
import { OPEN_TO_ALL } from "../../server/cors.ts";

const SCHEDULE_FIELDS = ["schedule", "listing", "__typename"];

function asksOnlyForSchedule(document: DocumentNode, root: SelectionSetNode): boolean {
  // A set also visits what is added to it on the way, and nothing twice.
  const sets = new Set([root]);
  for (const { selections } of sets) {
    for (const selection of selections) {
      if (selection.kind === Kind.INLINE_FRAGMENT) sets.add(selection.selectionSet);
      else if (selection.kind === Kind.FIELD) {
        if (!SCHEDULE_FIELDS.includes(selection.name.value)) return false;
      } else {
        for (const definition of document.definitions)
          if (definition.kind === Kind.FRAGMENT_DEFINITION && definition.name.value === selection.name.value)
            sets.add(definition.selectionSet);
      }
    }
  }
  return true;
}

/** Lets any page read the reply to an anonymous GET of the public schedule. */
export const openScheduleToAll: ApolloServerPlugin<Context> = {
  requestDidStart({ request, contextValue: { client, scope } }) {
    if (request.http?.method !== "GET" || client.tokenHash !== null || !scope.settings.hasPublicSchedule)
      return Promise.resolve();
    return Promise.resolve({
      willSendResponse({ document, operation, errors, response: { http, body } }) {
        if (!document || !operation || !asksOnlyForSchedule(document, operation.selectionSet)) return Promise.resolve();
        for (const [name, value] of Object.entries(OPEN_TO_ALL)) http.headers.set(name, value);
        if (errors) http.headers.set("cache-control", "no-store");
        // A cache would hand one visitor's budget to the next.
        if (body.kind === "single") delete body.singleResult.extensions;
        return Promise.resolve();
      },
    });
  },
};
