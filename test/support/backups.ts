import { gunzipSync } from "node:zlib";
import { omit } from "es-toolkit";
import type { Client } from "./client.ts";

export async function downloadBackup(admin: Client) {
  return Buffer.from(await (await admin.fetch("/backup")).arrayBuffer());
}

/** A backup's head, and each table's rows as objects in a fixed order. */
export function readBackup(file: Buffer) {
  const [head, ...lines] = String(gunzipSync(file))
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const tables = {};
  let heading;
  for (const line of lines) {
    if (line.table) tables[(heading = line).table] = [];
    else if (Array.isArray(line))
      tables[heading.table].push(Object.fromEntries(heading.columns.map((name, at) => [name, line[at]])));
  }
  for (const rows of Object.values(tables)) rows.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  return { ...head, tables };
}

/** Gives a release's tables the shape that the migrations since have given them. */
export function asMigrated({ migration, tables }) {
  // A restore begins a new history, which ends the cursors of the log.
  const community = tables.community.map((row) => omit(row, ["historyId"]));
  return { ...(migration < "0016" ? fromRelease2(tables) : tables), community };
}

function fromRelease2({ games, sessions, notifications, mailboxes, ...tables }) {
  const STAND_IN = "2000000000";
  return {
    ...tables,
    ...(mailboxes && {
      mailboxes: mailboxes.map((row) => ({
        ...row,
        kinds: row.kinds.replace(/(?<=\w)}/, ",ANNOUNCEMENT,APPLICATION,REPORT,SIGN_UP_OPEN,TOO_FEW_PLAYERS}"),
      })),
    }),
    games: games.filter(({ id }) => id !== STAND_IN),
    sessions: sessions.map((row) => ({ ...row, gameId: row.gameId === STAND_IN ? null : row.gameId })),
    notifications: notifications.map(({ playId, pollId, sessionId, questId, ...row }) => {
      const subjects = Object.entries({ Play: playId, Poll: pollId, Session: sessionId, Quest: questId });
      const [subjectType, subjectId] = subjects.find(([, id]) => id) ?? [null, null];
      return { subjectType, subjectId, ...row };
    }),
  };
}
