import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

/** Node closes idle connections when it stops. Two other kinds would hold the server open. */
export function closePromptly(server: FastifyInstance): void {
  const sockets = new Set<Socket>();
  server.server.on("connection", (socket: Socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });

  let isClosing = false;
  server.addHook("preClose", (done) => {
    isClosing = true;
    // A browser opens these ahead of need.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    done();
  });
  server.addHook("onSend", (_request, reply, payload, done) => {
    // This one was busy when closing began, and would idle afterwards.
    if (isClosing) reply.header("connection", "close");
    done(null, payload);
  });
}
