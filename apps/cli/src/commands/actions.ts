import type { ActionRequest } from "@headgate/shared/contract";
import { type Command, InvalidArgumentError } from "commander";
import { timeArgument } from "../input/times.ts";
import { act, withActionOptions } from "../workflows/actions.ts";
import { group, sequenceArgument, subcommand } from "./options.ts";

function countArgument(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function purgeCommand(program: Command): void {
  const purge = subcommand(program, "purge", "Count the messages that would go, ask, save them, and purge", [
    "headgate purge stream/ORDERS --subject 'orders.test.>' --tenant acme",
    "headgate purge stream/LOGS --keep 1000 --tenant acme",
  ])
    .argument("<address>", "a stream or bucket, such as stream/ORDERS")
    .option("--subject <subject>", "only this subject, which may have wildcards")
    .option("--before <sequence>", "only messages below this sequence", sequenceArgument)
    .option("--keep <count>", "leave this many of the newest", countArgument);
  withActionOptions(purge).action((address: string, { subject, before, keep, ...flags }) =>
    act([{ type: "purge", address, subject, before, keep }], flags),
  );
}

export function consumerCommands(program: Command): void {
  const consumers = group(program, "consumers", "Rewind, pause and resume consumers, through a plan", [
    "headgate consumers reset consumer/ORDERS.billing --to 09:00 --tenant acme",
    "headgate consumers pause consumer/ORDERS.billing --until 30m --tenant acme",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(consumers, name, description).argument("<address>", "such as consumer/ORDERS.billing");

  withActionOptions(
    verb("reset", "Move it back or forward, after counting what it gets again or never").requiredOption(
      "--to <position>",
      "the next sequence to deliver, a time such as 09:00, start or end",
      timeArgument,
    ),
  ).action((address: string, { to, ...flags }) => act([{ type: "reset", address, to }], flags));

  withActionOptions(
    verb("skip", "Stop giving it these messages, and leave its others as they are").argument(
      "<sequence...>",
      "messages that it has been given",
    ),
  ).action((address: string, sequences: string[], flags) =>
    act(
      sequences.map((seq): ActionRequest => ({ type: "skip-message", address, seq })),
      flags,
    ),
  );

  withActionOptions(
    verb("pause", "Deliver nothing for a while; from NATS 2.11").requiredOption(
      "--until <time>",
      "a time such as 18:00, or a duration such as 30m",
      timeArgument,
    ),
  ).action((address: string, { until, ...flags }) => act([{ type: "pause", address, until }], flags));

  withActionOptions(verb("resume", "End a pause")).action((address: string, flags) =>
    act([{ type: "resume", address }], flags),
  );
}
