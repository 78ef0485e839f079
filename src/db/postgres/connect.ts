import pg from "pg";
import { SECOND } from "../../common/clock.ts";
import { SetupError } from "../../common/errors.ts";
import type { Connection } from "../connection.ts";
import { checkServer, explainFailure, refuseTransactionPooler } from "./check-server.ts";
import { startListener } from "./listener.ts";
import { applySessionSettings } from "./session-settings.ts";
import { expectReplies, SilenceGuard } from "./silence-guard.ts";

function createPool(config: pg.ClientConfig, size: number, guard: SilenceGuard): pg.Pool {
  const readOnlyClients = new WeakSet<pg.ClientBase>();
  const pool = new pg.Pool({
    ...config,
    max: size,
    pipeline: true,
    idleTimeoutMillis: 300 * SECOND,
    stream: () => guard.createSocket(),
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits this, whatever its types say
    async onConnect(client) {
      // A broken connection fails its own queries and leaves the pool. Without a listener, its error would end the
      // process.
      client.on("error", () => undefined);
      guard.watch(client as pg.Client);
      if ((await applySessionSettings(client)).isReadOnly) readOnlyClients.add(client);
    },
  });
  return pool
    .on("error", () => undefined)
    .on("acquire", (client) => expectReplies(client, true))
    .on("release", (_error, client) => {
      expectReplies(client, false);
      // Close a read-only connection, since it would stay read-only after the database became writable again.
      if (readOnlyClients.has(client)) void client.end();
    });
}

export async function connectToPostgres(url: string, poolSize: number): Promise<Connection> {
  const config: pg.ClientConfig = {
    connectionString: url,
    application_name: "guildhall",
    connectionTimeoutMillis: 10 * SECOND,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
  };
  const guard = new SilenceGuard();
  const pool = createPool(config, poolSize, guard);
  try {
    // This comes first, so that no setting of ours is left on a pooler's shared backend.
    await refuseTransactionPooler({ ...config, query_timeout: 10 * SECOND });
    await checkServer(pool, url);
  } catch (error) {
    await pool.end();
    throw new SetupError(`DATABASE_URL cannot be used: ${explainFailure(error)}`);
  }

  let stopListening: (() => void) | undefined;
  return {
    kind: "postgres",
    pool,
    directory: null,
    crash: new Promise(() => undefined),
    async listen(options) {
      stopListening = await startListener(config, guard, options);
    },
    async close() {
      await pool.end();
      stopListening?.();
      guard.unref();
    },
  };
}
