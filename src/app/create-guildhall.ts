import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import type { Logger } from "pino";
import { systemClock, type Clock } from "../common/clock.ts";
import { messageOf, SetupError } from "../common/errors.ts";
import { repeat } from "../common/repeat.ts";
import type { Mailer } from "../domain/core/mailer.ts";
import type { Services } from "../domain/core/services.ts";
import { prepareSetupCode } from "../domain/players/community.ts";
import { createServer } from "../server/create-server.ts";
import type { Feature } from "../server/feature.ts";
import { readConfig, type Config, type Environment } from "./config.ts";
import { BUILT_IN_FEATURES } from "./features.ts";
import { createLogger } from "./logger.ts";
import { openServices } from "./open-services.ts";

export interface GuildhallOptions {
  /** Settings are named as their environment variables are. The process's own environment is not read. */
  settings?: Environment;
  /** These features are added to the built-in ones. */
  features?: Feature[];
  /** This takes the place of SMTP. */
  mailer?: Mailer;
  logger?: Logger;
  clock?: Clock;
  /** A test turns this off, and runs the workers when it has moved its clock. */
  runsWorkers?: boolean;
}

export interface Guildhall {
  config: Config;
  services: Services;
  /** Routes may be added to it until it starts. */
  server: FastifyInstance;
  /** The first sign-up needs this code, unless it is a direct local request. It is null once there is a player. */
  setupCode: string | null;
  /** Listens, starts the workers, and returns the address. */
  start(): Promise<string>;
  /** Finishes the running requests, and then closes the database. */
  stop(): Promise<void>;
}

/** Opens and migrates the database, and puts the app together. Its parts stop in the reverse order of their start. */
export async function createGuildhall(options: GuildhallOptions = {}): Promise<Guildhall> {
  const config = readConfig(options.settings ?? {});
  const { clock = systemClock, logger = createLogger(config.logLevel), runsWorkers = true } = options;
  const stops: (() => PromiseLike<unknown>)[] = [];

  async function stop(): Promise<void> {
    while (stops.length > 0) await stops.pop()?.();
  }

  async function stopOnFailure<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      await stop();
      throw error;
    }
  }

  const features = [...BUILT_IN_FEATURES, ...(options.features ?? [])];
  const services = await openServices(config, clock, logger, { ...options, features });
  stops.push(() => services.db.close());
  const setupCode = await stopOnFailure(prepareSetupCode(services));
  const server = await stopOnFailure(createServer(services, config.http, features));
  stops.push(() => server.close(), ...features.map((feature) => async () => feature.stop?.(services)));

  async function start(): Promise<string> {
    const url = await stopOnFailure(listen(server, config));
    const logFailure = (error: unknown): void => logger.error({ err: error }, "background work failed");
    const workers = runsWorkers ? services.features.flatMap((feature) => feature.workers ?? []) : [];
    for (const worker of workers) stops.push(repeat(worker.interval, () => worker.run(services), logFailure));
    return url;
  }

  return { config, services, server, setupCode, start, stop };
}

async function listen(server: FastifyInstance, { host, port }: Config): Promise<string> {
  await server.listen({ host, port, backlog: 4096 }).catch((error: unknown) => {
    throw new SetupError(`Cannot listen on HOST ${host} and PORT ${port}: ${messageOf(error)}`);
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${(server.server.address() as AddressInfo).port}`;
}
