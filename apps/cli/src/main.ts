#!/usr/bin/env node
import { Command } from "commander";
import { maintenanceCommands } from "./commands/maintenance.ts";
import { serveCommand } from "./commands/serve.ts";

declare const HEADGATE_VERSION: string;

const program = new Command("headgate")
  .description("A control plane for NATS JetStream.")
  .version(HEADGATE_VERSION)
  .showHelpAfterError("(add --help for usage)");

serveCommand(program);
maintenanceCommands(program);

await program.parseAsync();
