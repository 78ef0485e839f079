import { takeRightWhile } from "es-toolkit";
import { commitWatchersOf } from "../core/change-log.ts";
import { MAX_PAGE_SIZE } from "../core/pages.ts";
import type { Scope } from "../core/scope.ts";
import { watch, type Updates } from "../players/watch.ts";
import {
  audiencesOf,
  cursorOfChange,
  listChanges,
  readChanges,
  type Change,
  type ChangeListArgs,
} from "./change-reads.ts";
import { changeChannel, publishPending } from "./publish.ts";

/** Finds the place in the log of a moment that has just passed. */
async function cursorAt(scope: Scope, moment: Date, types: ChangeListArgs["types"]): Promise<string> {
  const { nodes, emptyCursor } = await listChanges(scope, { types, last: MAX_PAGE_SIZE });
  const last = nodes.at(-1 - takeRightWhile(nodes, ({ at }) => at > moment).length);
  return last ? cursorOfChange(last) : emptyCursor;
}

/** Every update is read from the log by cursor, and a message only says when to look. So catching up has no gap. */
export function watchChanges(scope: Scope, { types, after }: Pick<ChangeListArgs, "types" | "after">): Updates<Change> {
  const startedAt = scope.clock();
  let cursor = after;
  let unsent: Change[] = [];
  let lookAgain: () => void;
  return watch<null, Change>(scope, {
    listen(inbox) {
      lookAgain = () => inbox.put(null, null);
      // The worker would publish within a second, and also reports any failure.
      const hurry = (): void => void publishPending(scope).catch(() => undefined);
      const stopListening = changeChannel.listen(scope.db.bus, 0, lookAgain);
      commitWatchersOf(scope).add(hurry);
      hurry();
      lookAgain();
      return () => {
        commitWatchersOf(scope).delete(hurry);
        stopListening();
      };
    },
    async read(fresh) {
      cursor ??= await cursorAt(fresh, startedAt, types);
      // The subscriber's role may have changed since the page was read.
      if (!unsent[0] || !audiencesOf(fresh).includes(unsent[0].audience))
        unsent = (await readChanges(fresh, { types, after: cursor, first: MAX_PAGE_SIZE })).nodes;
      const value = unsent.shift();
      if (!value) return null;
      cursor = cursorOfChange(value);
      lookAgain();
      return { value };
    },
  });
}
