import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import type { Logger } from "pino";
import type { Clock } from "../common/clock.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { repeat } from "../common/repeat.ts";

import { hostOf } from "../domain/ballwar/host.ts";
import { chores } from "../domain/chores.ts";
import type { Services } from "../domain/core/scope.ts";

import { prepareSetupCode } from "../domain/players/community.ts";
import { createServer } from "../server/create-server.ts";
import type { Config } from "./config.ts";
import { openServices } from "./open-services.ts";

export interface App {
  /** Where this process listens. */
  url: string;
  setupCode: string | null;
  services: Services;
  /** Starts the work that no request asks for. */
  startChores(): void;
  /** Finishes the running requests, then closes the database. */
  stop(): Promise<void>;
}

/** Puts the parts together and starts them. They stop in the opposite order, also if one fails to start. */
export async function startApp(config: Config, clock: Clock, logger: Logger): Promise<App> {
  const stops: (() => PromiseLike<unknown>)[] = [];
  const stop = async (): Promise<void> => {
    while (stops.length > 0) await stops.pop()?.();
  };
  const logFailure = (error: unknown): void => logger.error({ err: error }, "background work failed");

  try {
    const services = await openServices(config, clock, logger);
    stops.push(() => services.db.close());
    const setupCode = await prepareSetupCode(services);

    const server = await createServer(services, config.http, logger);
    stops.push(() => server.close());
    stops.push(() => hostOf(services).stop());
    const url = await listen(server, config);
    const startChores = (): void => {
      for (const { interval, run } of chores(services)) stops.push(repeat(interval, run, logFailure));
    };
    return { url, setupCode, services, startChores, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: FastifyInstance, { host, port }: Config): Promise<string> {
  await server.listen({ host, port, backlog: 4096 }).catch((error: unknown) => {
    throw new SetupError(`Cannot listen on HOST ${host} and PORT ${port}: ${messageOf(error)}`);
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${(server.server.address() as AddressInfo).port}`;
}
