import { getOrCreate } from "../common/get-or-create.ts";
import { addressSender } from "../domain/core/scope.ts";
import type { Client } from "../graphql/context.ts";
import type { Operations } from "../graphql/operation/operations.ts";

const MAX_STREAMS = 10_000;
const MAX_GUEST_STREAMS = 1000;

export const GOING_AWAY = 1001;
export const TRY_AGAIN_LATER = 1013;

/** A stream is a WebSocket or a response of server-sent events. */
export interface Stream {
  readonly client: Client;
  sender: string;
  /** `code` is a WebSocket's close code. */
  close(code: number, reason: string): void;
}

/** Gives each address and each player a share of the streams. A stream is a guest's until its token has been checked. */
export class StreamLimits {
  private readonly streams = new Set<Stream>();
  private readonly guestsByAddress = new Map<string, Set<Stream>>();
  private readonly releases = new Map<Stream, () => void>();

  constructor(private readonly operations: Operations) {}

  get all(): ReadonlySet<Stream> {
    return this.streams;
  }

  /** Closes the stream and returns false if the server has no room for it. */
  add(stream: Stream): boolean {
    if (this.streams.size >= MAX_STREAMS) {
      stream.close(TRY_AGAIN_LATER, "Too many connections");
      return false;
    }
    this.streams.add(stream);
    if (this.operations.services.rateLimits.isOn) this.addGuest(stream);
    return true;
  }

  /** Counts the stream against its player from now on, if the sender is a player. */
  assign(stream: Stream, sender: string): void {
    const isPlayer = sender !== addressSender(stream.client.address);
    if (!isPlayer || sender === stream.sender) return;
    stream.sender = sender;
    if (!this.releases.has(stream)) return;
    this.releaseShare(stream);
    const release = this.operations.shares.playerStreams.take(sender, 1);
    if (release) this.releases.set(stream, release);
    else stream.close(TRY_AGAIN_LATER, "Too many connections of this player");
  }

  remove(stream: Stream): void {
    this.streams.delete(stream);
    this.releaseShare(stream);
  }

  closeAll(): void {
    for (const stream of this.streams) stream.close(GOING_AWAY, "The server is stopping");
  }

  /** Close the oldest, since refusing the newest would let a guest lock out the members at the same address. */
  private addGuest(stream: Stream): void {
    const { address } = stream.client;
    const guests = getOrCreate(this.guestsByAddress, address, () => new Set());
    guests.add(stream);
    this.releases.set(stream, () => {
      if (guests.delete(stream) && guests.size === 0) this.guestsByAddress.delete(address);
    });
    const [oldest] = guests;
    if (!oldest || guests.size <= MAX_GUEST_STREAMS) return;
    this.releaseShare(oldest);
    oldest.close(TRY_AGAIN_LATER, "Too many connections without a token from this address");
  }

  private releaseShare(stream: Stream): void {
    this.releases.get(stream)?.();
    this.releases.delete(stream);
  }
}
