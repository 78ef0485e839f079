#!/usr/bin/env node
import { program } from "commander";
import { SetupError } from "../common/errors.ts";
import { VERSION } from "../common/package.ts";
import type { ImportOptions } from "../import/import-games.ts";
import { tuneHeapForServing } from "./tune-heap.ts";

function gather(value: string, values: string[] = []): string[] {
  return [...values, value];
}

// Each command is loaded when it is called, so that --help answers at once.
program
  .name("guildhall")
  .description(
    "A GraphQL backend for people who play games together.\nSettings come from the environment and from a .env file in this directory.",
  )
  .version(VERSION)
  .showHelpAfterError();

program
  .command("serve")
  .description("migrate the database and serve (PORT 4000, HOST 127.0.0.1)")
  .action(async () => {
    const settings = await (await import("./read-environment.ts")).readEnvironment();
    tuneHeapForServing({ isEmbedded: !settings.DATABASE_URL });
    await (await import("./serve.ts")).serve(settings);
  });

program
  .command("demo")
  .description("serve a sample community from a throwaway database")
  .hook("preAction", () => tuneHeapForServing({ isEmbedded: true }))
  .action(async () => (await import("./demo/demo.ts")).demo());

program
  .command("import")
  .description("add the games in a CSV, .xlsx, JSON or XML file to the catalogue")
  .argument("<file>")
  .option("--dry-run", "show what would happen, and store nothing")
  .option("--map <field=Header>", "read a field from that column, by header or number; may be repeated", gather)
  .option("--no-header", "the first row is a game, and columns are mapped by number")
  .option("--sheet <name>", "read that sheet of a workbook, by name or number")
  .option("--encoding <name>", "read the text as that encoding, such as windows-1250")
  .option("--match <key=id>", "say which game of the catalogue a row is, or =new; may be repeated", gather)
  .option("--owned-only", "leave out the games that the file marks as not owned")
  .option("--fill-unknown", "fill in what the catalogue lacks of the games that it has")
  .action(async (file: string, options: ImportOptions) => (await import("./import.ts")).importCommand(file, options));

program
  .command("backup")
  .description("write the whole community to one file")
  .argument("<file>")
  .action(async (file: string) => (await import("./backup.ts")).backupCommand(file));

program
  .command("restore")
  .description("load a backup into a database that has no players")
  .argument("<file>")
  .action(async (file: string) => (await import("./backup.ts")).restoreCommand(file));

const admin = program.command("admin").description("manage accounts without logging in");

admin
  .command("grant")
  .description("make a player an admin")
  .argument("<username>")
  .action(async (username: string) => (await import("./admin.ts")).grantCommand(username));

admin
  .command("reset-password")
  .description("print a code with which a player sets a new password")
  .argument("<username>")
  .action(async (username: string) => (await import("./admin.ts")).resetPasswordCommand(username));

program
  .command("mail")
  .description("check the e-mail settings")
  .command("test")
  .description("send a test message, and explain a failure")
  .argument("<address>")
  .action(async (address: string) => (await import("./mail.ts")).testMailCommand(address));

program
  .command("discord")
  .description("set up the Discord app")
  .command("register")
  .description("register the slash commands, and check the channel")
  .action(async () => (await import("./discord.ts")).registerCommand());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
