import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readEnvironment } from "../read-environment.ts";
import { serveUntilSignal } from "../serve.ts";
import { DEMO_PASSWORD } from "./demo-players.ts";
import { MailCatcher } from "./mail-catcher.ts";
import { seedDemo } from "./seed-demo.ts";

export async function demo(): Promise<void> {
  const directory = await mkdtemp(join(tmpdir(), "guildhall-demo-"));
  // Only these settings are read, so that the demo cannot reach the operator's database, mail or webhooks.
  const { PORT, GUILDHALL_CORS_ORIGINS, GUILDHALL_LOG_LEVEL } = await readEnvironment();
  try {
    const settings = {
      PORT,
      GUILDHALL_CORS_ORIGINS,
      GUILDHALL_LOG_LEVEL,
      GUILDHALL_DATA_DIR: directory,
    };
    const mailer = new MailCatcher();
    await serveUntilSignal({ settings, mailer }, async ({ services, server }) => {
      mailer.addRoutes(server);
      // Links in mail need the address, and with PORT 0 that is known only now.
      server.server.once("listening", () => (services.settings.publicUrl = server.listeningOrigin));
      const { caller, secret } = await seedDemo(services);
      return [
        "Mail        is caught, and shown at /mail",
        `Login       ${caller.player.username} / ${DEMO_PASSWORD}`,
        `Token       ${secret}`,
        "The players are made up, and everything is thrown away when you stop.",
      ];
    });
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
