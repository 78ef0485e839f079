import { LRUCache } from "lru-cache";
import { MINUTE } from "../../common/clock.ts";
import { addressSender, type Caller, playerSender } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { callerByTokenHash } from "../../domain/players/authenticate.ts";
import type { Client } from "../core/context.ts";
import type { Shares } from "./shares.ts";

/** An address is calm while it has this many points left, and has hardly used its share of time. */
const CALM = { points: 100_000, milliseconds: 20 };

/**
 * Decides who pays for the work that comes before a token is checked. If that were always the address, one guest
 * could lock out the members on a club's Wi-Fi. What is remembered here only counts limits, and never grants access.
 */
export class Senders {
  private readonly byTokenHash = new LRUCache<string, string>({ max: 50_000, ttl: MINUTE });

  constructor(
    private readonly services: Services,
    private readonly shares: Shares,
  ) {}

  /** An unknown token is looked up only if that matters, so that a refused request usually costs no SQL. */
  async identify(client: Client, { mustBeSure = false } = {}): Promise<string> {
    const address = addressSender(client.address);
    const { tokenHash } = client;
    if (tokenHash === null || !this.services.rateLimits.isOn) return address;
    const known = this.byTokenHash.get(tokenHash);
    if (known !== undefined) return known;
    if (!mustBeSure && (await this.isCalm(address))) return address;
    return this.confirm(address, client, await callerByTokenHash(this.services, tokenHash));
  }

  /** Notes the outcome of a token's check, and gives the sender. */
  confirm(guess: string, { address }: Client, caller: Caller | null): string {
    if (!caller?.token) return addressSender(address);
    const sender = playerSender(caller.player.id);
    if (sender !== guess) this.byTokenHash.set(caller.token.hash, sender);
    return sender;
  }

  private async isCalm(address: string): Promise<boolean> {
    if (this.shares.reading.excessOf(address) > CALM.milliseconds) return false;
    return (await this.services.rateLimits.remaining("documents", address)) > CALM.points;
  }
}
