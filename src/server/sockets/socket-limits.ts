import type { Operations } from "../../api/operation/operations.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { addressSender } from "../../domain/core/scope.ts";
import { type SocketConnection, TRY_AGAIN_LATER } from "./socket-connection.ts";

const MAX_GUEST_SOCKETS = 1000;

/** Gives each address and each player a share of the sockets. A socket is a guest's until its token has been checked. */
export class SocketLimits {
  private readonly guestsByAddress = new Map<string, Set<SocketConnection>>();
  private readonly releases = new Map<SocketConnection, () => void>();

  constructor(private readonly operations: Operations) {}

  /**
   * Close the oldest guest socket, since refusing the newest would let a guest lock out the members at the same
   * address.
   */
  addGuest(connection: SocketConnection): void {
    if (!this.operations.services.rateLimits.isOn) return;
    const { address } = connection.client;
    const guests = getOrCreate(this.guestsByAddress, address, () => new Set());
    guests.add(connection);
    this.releases.set(connection, () => {
      if (guests.delete(connection) && guests.size === 0) this.guestsByAddress.delete(address);
    });
    const [oldest] = guests;
    if (!oldest || guests.size <= MAX_GUEST_SOCKETS) return;
    this.remove(oldest);
    oldest.close(TRY_AGAIN_LATER, "Too many connections without a token from this address");
  }

  /** Counts the socket against its player from now on, if the sender is a player. */
  assign(connection: SocketConnection, sender: string): void {
    const isPlayer = sender !== addressSender(connection.client.address);
    if (!isPlayer || sender === connection.sender) return;
    connection.sender = sender;
    if (!this.releases.has(connection)) return;
    this.remove(connection);
    const release = this.operations.shares.playerSockets.take(sender, 1);
    if (release) this.releases.set(connection, release);
    else connection.close(TRY_AGAIN_LATER, "Too many connections of this player");
  }

  remove(connection: SocketConnection): void {
    this.releases.get(connection)?.();
    this.releases.delete(connection);
  }
}
