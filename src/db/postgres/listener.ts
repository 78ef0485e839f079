import pg from "pg";
import { SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import { repeat } from "../../common/repeat.ts";
import type { ListenOptions } from "../connection.ts";
import type { SilenceGuard } from "./silence-guard.ts";

const HEARTBEAT_INTERVAL = SECOND;
const HEARTBEAT_TIMEOUT = 5 * SECOND;
/** These are pg's messages for the two timeouts. */
const TIMED_OUT = /^(Query read timeout|timeout expired)/;

/**
 * Keeps one connection that listens for NOTIFY. No request can block that connection, so its heartbeat also tells the
 * guard when the database has stopped answering. Returns the function that stops it.
 */
export async function startListener(
  config: pg.ClientConfig,
  guard: SilenceGuard,
  { channels, onNotification, onError }: ListenOptions,
): Promise<() => void> {
  let client: pg.Client | null = null;
  let [isFailing, isStopped] = [false, false];

  function disconnect(): void {
    // Destroy the socket too, since a graceful close of a silent connection never ends.
    void client?.end();
    client?.connection.stream.destroy();
    client = null;
  }

  async function beat(): Promise<void> {
    if (isStopped) return;
    try {
      if (client) await client.query("SELECT 'heartbeat'");
      else await connect();
      isFailing = false;
      guard.setSilent(false);
    } catch (error) {
      disconnect();
      guard.setSilent(TIMED_OUT.test(messageOf(error)));
      throw error;
    }
  }

  async function connect(): Promise<void> {
    const fresh = (client = new pg.Client({
      ...config,
      application_name: "guildhall listener",
      connectionTimeoutMillis: HEARTBEAT_TIMEOUT,
      query_timeout: HEARTBEAT_TIMEOUT,
    }));
    // The next heartbeat reports a broken connection.
    fresh.on("error", () => undefined).on("notification", onNotification);
    await fresh.connect();
    await fresh.query(channels.map((channel) => `LISTEN ${channel}`).join(";"));
  }

  await beat();
  const stopBeating = repeat(HEARTBEAT_INTERVAL, beat, (error) => {
    if (!isFailing && !isStopped) onError(error);
    isFailing = true;
  });
  return () => {
    isStopped = true;
    disconnect();
    void stopBeating();
  };
}
