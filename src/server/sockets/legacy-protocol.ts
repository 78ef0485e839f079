import { attempt, isPlainObject } from "es-toolkit";
import { GRAPHQL_TRANSPORT_WS_PROTOCOL, type WebSocket as ProtocolSocket } from "graphql-ws";

/** This is the protocol of subscriptions-transport-ws. The graphql-ws package speaks the newer one, despite its name. */
export const LEGACY_PROTOCOL = "graphql-ws";

const NORMAL_CLOSURE = 1000;
const NEWER_TYPES = new Map([
  ["start", "subscribe"],
  ["stop", "complete"],
]);

interface Message {
  type?: string;
  id?: string | number | null;
  payload?: unknown;
}

function toLegacy({ type, id, payload }: Message): Message[] {
  if (type === "next") return [{ type: "data", id, payload }];
  if (type !== "error") return [{ type, id, payload }];
  return [
    { type: "data", id, payload: { errors: payload } },
    { type: "complete", id },
  ];
}

function fromLegacy({ type = "", id, payload }: Message): Message {
  return { type: NEWER_TYPES.get(type) ?? type, id: typeof id === "number" ? String(id) : id, payload };
}

/** Translates the older protocol's messages, so that graphql-ws serves both under the same limits. */
export function adaptLegacySocket(socket: ProtocolSocket): ProtocolSocket {
  return {
    ...socket,
    protocol: GRAPHQL_TRANSPORT_WS_PROTOCOL,
    async send(text) {
      const messages = toLegacy(JSON.parse(text) as Message);
      await Promise.all(messages.map(async (message) => socket.send(JSON.stringify(message))));
    },
    onMessage(handle) {
      let firstMessage: Promise<void> | undefined;
      socket.onMessage(async (text) => {
        const [, parsed] = attempt((): unknown => JSON.parse(text));
        if (!isPlainObject(parsed)) return handle(text);
        const message: Message = parsed;
        if (message.type === "connection_terminate") return socket.close(NORMAL_CLOSURE, "");
        const translated = JSON.stringify(fromLegacy(message));
        if (!firstMessage) return (firstMessage = handle(translated));
        // These clients do not wait for the acknowledgement, and graphql-ws refuses what comes before it.
        await firstMessage;
        return handle(translated);
      });
    },
  };
}
