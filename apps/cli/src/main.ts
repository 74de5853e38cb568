#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { accessCommands } from "./commands/access.ts";
import { consumerCommands, purgeCommand } from "./commands/actions.ts";
import { auditCommands } from "./commands/audit.ts";
import { backupCommands } from "./commands/backups.ts";
import { completionCommands } from "./commands/completion.ts";
import { connectionCommands } from "./commands/connections.ts";
import { credentialCommands } from "./commands/credentials.ts";
import { deployCommands } from "./commands/deploy.ts";
import { driftCommands } from "./commands/drift.ts";
import { fileCommands } from "./commands/files.ts";
import { fleetCommands } from "./commands/fleet.ts";
import { healthCommands } from "./commands/health.ts";
import { historyCommands } from "./commands/history.ts";
import { importCommand } from "./commands/import.ts";
import { maintenanceCommands } from "./commands/maintenance.ts";
import { manifestCommands } from "./commands/manifests.ts";
import { messageCommands } from "./commands/messages.ts";
import { operatorCommands } from "./commands/operators.ts";
import { examples } from "./commands/options.ts";
import { policyCommands } from "./commands/policies.ts";
import { resourceCommands } from "./commands/resources.ts";
import { revisionCommands } from "./commands/revisions.ts";
import { serveCommand } from "./commands/serve.ts";
import { snapshotCommands } from "./commands/snapshots.ts";
import { settingsCommands, tenantCommands } from "./commands/tenants.ts";
import { webhookCommands } from "./commands/webhooks.ts";
import { asFailure, usage } from "./failure.ts";
import { globals } from "./globals.ts";
import { isCutOff, unreachable } from "./http/client.ts";
import { report } from "./output/print.ts";

declare const HEADGATE_VERSION: string;

const SECTIONS = {
  "Deploy:": [deployCommands, fileCommands, importCommand],
  "Define:": [tenantCommands, connectionCommands, manifestCommands, settingsCommands, policyCommands, revisionCommands],
  "Accounts:": [operatorCommands, credentialCommands],
  "Operate:": [
    resourceCommands,
    historyCommands,
    driftCommands,
    snapshotCommands,
    backupCommands,
    fleetCommands,
    webhookCommands,
  ],
  "On call:": [healthCommands, messageCommands, consumerCommands, purgeCommand],
  "People and tokens:": [accessCommands, auditCommands],
  "Run Headgate:": [serveCommand, maintenanceCommands],
  "Help:": [completionCommands],
};

const program = new Command("headgate")
  .description("A control plane for NATS JetStream.")
  .version(HEADGATE_VERSION)
  .option("--url <url>", "where Headgate is (HEADGATE_URL, else http://127.0.0.1:7420)")
  .option("--token-file <path>", "a file that holds the token, or - for stdin (else HEADGATE_TOKEN)")
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
  .configureOutput({ outputError: () => undefined })
  .exitOverride()
  .addHelpText(
    "after",
    examples(
      "headgate serve --sample",
      "headgate init invoices.yaml",
      "headgate apply --tenant acme -f invoices.yaml",
      "headgate plan --help",
    ),
  );

for (const [heading, parts] of Object.entries(SECTIONS)) {
  program.commandsGroup(heading);
  for (const addCommands of parts) addCommands(program);
}
program.helpCommand("help [command]", "Show a command's options and examples");
program.hook("preAction", () => void Object.assign(globals, program.opts()));

// A reader that has seen enough, such as head, must not end an apply half way.
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  // The parser's own help command reads one name, and would show the group for "help snapshots restore".
  const [first, ...names] = process.argv.slice(2);
  await (first === "help" && names.length > 1
    ? program.parseAsync([...names, "--help"], { from: "user" })
    : program.parseAsync());
} catch (error) {
  fail(error);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode;
    if (/^commander\.(help|version)/.test(error.code)) return;
    globals.json = program.opts().json;
    // What follows "=" in an unknown option may be a secret.
    const message = error.message.replace(/^error: /, "").replace(/(unknown option '[^=']*)=.*'/, "$1'");
    report(usage(`${message.replaceAll("\n", " ")} (add --help for usage)`));
    return;
  }
  if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
  const failure = isCutOff(error) ? unreachable(error) : asFailure(error);
  if (!failure) throw error;
  report(failure);
  process.exitCode = 1;
}
