#!/usr/bin/env node
import { program } from "commander";
import { SetupError } from "../common/errors.ts";
import { VERSION } from "../common/package.ts";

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
  .action(async () => (await import("./serve.ts")).serve());

program
  .command("demo")
  .description("serve a sample community from a throwaway database")
  .action(async () => (await import("./demo/demo.ts")).demo());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
