import { LRUCache } from "lru-cache";
import { MINUTE } from "../../common/clock.ts";
import { API_BUDGETS } from "../../domain/core/rate-limits.ts";
import { addressSender, playerSender, type Caller } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { callerByTokenHash } from "../../domain/players/authenticate.ts";
import type { Client } from "../context.ts";
import type { Shares } from "./shares.ts";

/** An address is not near its limits while it has more points left, and has used less time, than this. */
const FAR_FROM_LIMITS = { points: 100_000, milliseconds: 20 };

/**
 * Decides whether a player or an address pays for the work done before a token is checked. If the address always paid,
 * one guest could lock out the members on a club's Wi-Fi. The cache here is used only for limits, never for access.
 */
export class Senders {
  private readonly byTokenHash = new LRUCache<string, string>({ max: 50_000, ttl: MINUTE });

  constructor(
    private readonly services: Services,
    private readonly shares: Shares,
  ) {}

  /** A new token is looked up only when its address is near a limit, so that a refused request usually costs no SQL. */
  async identify(client: Client, { alwaysLookUp = false } = {}): Promise<string> {
    const address = addressSender(client.address);
    const { tokenHash } = client;
    if (tokenHash === null || !this.services.rateLimits.isOn) return address;
    const known = this.byTokenHash.get(tokenHash);
    if (known !== undefined) return known;
    if (!alwaysLookUp && (await this.isFarFromLimits(address))) return address;
    return this.confirm(address, client, await callerByTokenHash(this.services, tokenHash));
  }

  /** Returns the sender once the token has been checked, and remembers it for the token's next request. */
  confirm(guess: string, { address }: Client, caller: Caller | null): string {
    if (!caller?.token) return addressSender(address);
    const sender = playerSender(caller.player.id);
    if (sender !== guess) this.byTokenHash.set(caller.token.hash, sender);
    return sender;
  }

  private async isFarFromLimits(address: string): Promise<boolean> {
    if (this.shares.parsing.excessOf(address) > FAR_FROM_LIMITS.milliseconds) return false;
    return (await this.services.rateLimits.remaining(API_BUDGETS.documents, address)) > FAR_FROM_LIMITS.points;
  }
}
