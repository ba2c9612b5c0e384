#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { invalid } from "@/lib/platform/errors";
import { printFailure } from "./output";

const USAGE_EXIT_CODE = 2;

// Each command loads what it needs when it runs, so that --help is quick.
const program = new Command("deskhand")
  .description("A self-hosted office assistant")
  .addOption(
    new Option("--output <format>", "print one result object with json")
      .choices(["text", "json"])
      .default("text"),
  )
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add "--help" to see the options.')
  .exitOverride();

program
  .command("serve")
  .description("serve the pages and the API")
  .option("--port <n>", "port to listen on (default: 3000)")
  .option("--host <address>", "address to listen on (default: 127.0.0.1)")
  .addOption(new Option("--dev").hideHelp())
  .action(async (options) => (await import("./serve")).serve(options));

program
  .command("user")
  .description("manage accounts")
  .command("add")
  .description("add an account; the first one is an administrator")
  .requiredOption("--name <name>")
  .requiredOption("--email <email>")
  .option("--password <password>", "at least 8 characters (default: a random one, printed once)")
  .option("--time-zone <zone>", "such as Asia/Shanghai (default: this machine's)")
  .addOption(new Option("--language <code>").choices(["en", "zh"]).default("en"))
  .option("--admin", "may change the team's settings")
  .action(async (options) => (await import("./accounts")).addUser(options));

program
  .command("token")
  .description("manage API tokens")
  .command("create")
  .description("make a token for the HTTP API, printed once")
  .option("--user <email>", "whose token (may be left out when there is one user)")
  .option("--can-approve", "let the token approve cards on that user's behalf")
  .action(async (options) => (await import("./accounts")).createToken(options));

program
  .command("import")
  .description("store files and folders in Files, and .ics files in the calendar")
  .argument("<path...>", "a folder keeps its name and structure; write FOLDER/. for only what is in it")
  .option("--user <email>", "whose files (may be left out when there is one user)")
  .option("--to <folder>", 'the folder to put them in; "team" shares them (default: the top level)')
  .action(async (paths, options) => (await import("./import")).importPaths(paths, options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) {
    printFailure(error);
    process.exit(1);
  }
  if (error.exitCode !== 0) {
    const message =
      error.code === "commander.help"
        ? 'Name a command. "deskhand --help" lists them.'
        : error.message.replace(/^error: /, "");
    printFailure(invalid(undefined, { en: message, zh: message }), { wasPrinted: true });
    process.exitCode = USAGE_EXIT_CODE;
  }
}
