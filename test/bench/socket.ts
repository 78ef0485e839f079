import { once } from "node:events";
import WebSocket from "ws";

function fail(head: string): void {
  throw new Error(head);
}

/** Just enough of graphql-ws to put load on a server without spending the machine on parsing replies. */
export async function openSocket(url: string, token: string, onMessage: (head: string) => void, onRefusal = fail) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/graphql`, "graphql-transport-ws", {
    skipUTF8Validation: true,
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "connection_init", payload: { authorization: `Bearer ${token}` } }));
  await once(socket, "message");
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const head = data.toString("utf8", 0, 300);
    if (/"errors"|"type":"error"/.test(head)) onRefusal(head);
    else onMessage(head);
  });
  let serial = 0;
  return {
    send: (query: string, variables: object) =>
      socket.send(JSON.stringify({ id: String(++serial), type: "subscribe", payload: { query, variables } })),
    close: () => socket.terminate(),
  };
}
