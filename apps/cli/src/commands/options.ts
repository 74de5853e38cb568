import { parseDuration } from "@headgate/shared/values";
import { type Command, InvalidArgumentError, Option } from "commander";
import { usage } from "../failure.ts";
import { variable } from "../globals.ts";

/** For an option that may be given several times. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

/** For an option that takes one file. The parser would keep the last of several, and drop the rest unread. */
export function onePath(path: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError(`It takes one file, and ${earlier} is given already.`);
  return path;
}

/** A name that goes into a route. An unset shell variable, or `..`, would make that another route. */
export function nameArgument(text: string): string {
  if (/^\.{0,2}$/.test(text)) throw new InvalidArgumentError("It is not a name. Is a shell variable unset?");
  return text;
}

export function sequenceArgument(text: string): string {
  if (!/^\d{1,19}$/.test(text)) throw new InvalidArgumentError("Give a sequence number, such as 4711.");
  return text;
}

export function durationArgument(text: string): string {
  try {
    if (text !== "0") parseDuration(text);
    return text;
  } catch {
    throw new InvalidArgumentError("Give a duration with its unit, such as 90s, 10m or 30d.");
  }
}

export function optionalTenant(): Option {
  const option = new Option("-t, --tenant <slug>", "the tenant").argParser(nameArgument);
  return variable("HEADGATE_TENANT") ? option.env("HEADGATE_TENANT") : option;
}

export function tenantOption(): Option {
  return optionalTenant().makeOptionMandatory();
}

export function limitOption(): Option {
  return new Option("--limit <count>", "how many to list").default(20).argParser((text) => {
    if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
    return Number(text);
  });
}

export const yesOption = () => new Option("-y, --yes", "do not ask");
export const forceOption = () => new Option("--force", "overwrite what exists");
export const refOption = () => new Option("--ref <text>", "a note kept with the plan, such as a commit");
export const markdownOption = () => new Option("--markdown", "print a pull-request comment");
export const exitCodeOption = () => new Option("--detailed-exitcode", "exit with 2 if there are changes");

export function withApplyOptions(command: Command): Command {
  return command
    .addOption(repeatable("--ack <code:address>", "acknowledge a hazard; the address may be a glob"))
    .option(
      "--timeout <duration>",
      "how long to wait for a server that is not there yet (10m; at most 1h; 0 skips)",
      durationArgument,
    )
    .option("--no-snapshot", "take no snapshot before discarding messages, for erasure")
    .option("-y, --yes", "do not ask; this acknowledges no hazard");
}

export interface RecoverFlags {
  recover?: boolean;
  at?: string;
}

/** `drafting` are the command's options that change documents. */
export function withRecoverOptions(command: Command, drafting: string[]): Command {
  const recover = new Option("--recover", "bring back what is managed and absent from its newest snapshot");
  return command
    .addOption(recover.conflicts(drafting))
    .option("--at <time>", "with --recover: the newest before this time, such as 2027-01-31T12:00:00Z");
}

export function recoveryOf({ recover, at }: RecoverFlags) {
  if (at !== undefined && !recover) throw usage("--at needs --recover.");
  return recover && { mode: "recover" as const, at };
}

function readWaves(text: string): number[] {
  const waves = text.split(",").map((share) => Number(share.replace(/%\s*$/, "")));
  if (waves.every((share, index) => share > (waves[index - 1] ?? 0) && share <= 100)) return waves;
  throw new InvalidArgumentError("Give percentages that rise to at most 100, such as 5,50,100.");
}

export const wavesOption = () =>
  new Option("--waves <percentages>", "cumulative, such as 5,50,100; a failure halts the later waves").argParser(
    readWaves,
  );

export function withTlsOptions(command: Command): Command {
  return command
    .option("--tls", "require TLS")
    .option("--ca-file <path>", "certificates to trust", onePath)
    .option("--cert-file <path>", "a client certificate");
}

/** Each secret gets the flags `--FLAG-file` and `--FLAG-env`. */
export function withSecretOptions(command: Command, secrets: Record<string, string>): Command {
  command.optionsGroup("Secrets:");
  for (const [flag, what] of Object.entries(secrets)) {
    command.option(`--${flag}-file <path>`, `${what}, from a file or - for stdin`);
    command.option(`--${flag}-env <variable>`, `${what}, from a variable`);
  }
  return command;
}

export const isId = (text: string) => /^[\da-f-]{36}$/i.test(text);

/** `drafting` are the flags that shape a new plan. */
export function refuseBesideStoredPlan<Flags>(id: string, flags: Flags, drafting: (keyof Flags & string)[]): void {
  if (!isId(id)) throw usage(`${id} is not a plan's id. To apply a file, write: -f ${id}`);
  const extra = drafting.find((flag) => flags[flag] !== undefined);
  if (extra) throw usage(`A stored plan cannot be changed. Leave out --${extra}, or the plan's id.`);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** `shown` are the examples in its help. */
export function subcommand(parent: Command, name: string, description: string, shown?: string[]): Command {
  const command = parent.command(name).description(description);
  return shown ? command.addHelpText("after", examples(...shown)) : command;
}

/** A command with verbs. It also answers to its singular. */
export function group(program: Command, plural: string, description: string, shown: string[]): Command {
  const command = subcommand(program, plural, description, shown);
  const singular = plural.replace(/s$/, "");
  return singular === plural || program.commands.some((other) => other.name() === singular)
    ? command
    : command.alias(singular);
}

export const dirOption = () =>
  new Option("--dir <folder>", "the folder that holds the whole installation").argParser(onePath);
