import { attempt, isPlainObject } from "es-toolkit";
import type { WebSocket as ProtocolSocket } from "graphql-ws";
import { TRY_AGAIN_LATER } from "../stream-limits.ts";

const MAX_WAITING = 250;

/**
 * graphql-ws frees an id as soon as the client completes it, and again once that operation has wound down. A new
 * operation with the id would be forgotten then, and could never be stopped. So it waits for the old one's end.
 */
export function waitForReusedIds(socket: ProtocolSocket): ProtocolSocket {
  const running = new Map<unknown, Promise<void>>();
  const completed = new Set<unknown>();
  let waiting = 0;
  return {
    ...socket,
    onMessage(handle) {
      socket.onMessage(async (text) => {
        const [, message] = attempt((): unknown => JSON.parse(text));
        const { type, id }: { type?: unknown; id?: unknown } = isPlainObject(message) ? message : {};
        while (completed.has(id)) {
          if (waiting === MAX_WAITING) return socket.close(TRY_AGAIN_LATER, "Too many messages wait for their ids");
          waiting++;
          await running.get(id)?.catch(() => undefined);
          waiting--;
        }
        if (type === "complete" && running.has(id)) completed.add(id);
        if (type !== "subscribe" || running.has(id)) return handle(text);
        const operation = handle(text).finally(() => {
          running.delete(id);
          completed.delete(id);
        });
        running.set(id, operation);
        return operation;
      });
    },
  };
}
