import { dataOf } from "@headgate/client";
import type { ActionRequest, StoredMessage, StuckMessage } from "@headgate/shared/contract";
import { parseAddress } from "@headgate/shared/kinds";
import { approximateSize, BODY_FORMATS, type BodyFormat, formatBody, quote } from "@headgate/shared/values";
import { type Command, Option } from "commander";
import { usage } from "../failure.ts";
import { globals } from "../globals.ts";
import { api } from "../http/client.ts";
import { timeArgument } from "../input/times.ts";
import { note, show, showText, warn } from "../output/print.ts";
import { facts, table } from "../output/table.ts";
import { safeLine, safeLines, shellWord } from "../output/text.ts";
import { act, withActionOptions } from "../workflows/actions.ts";
import { group, limitOption, sequenceArgument, subcommand, tenantOption } from "./options.ts";

const PAGE = 100;
const PREVIEW_LENGTH = 60;

function pathOf(slug: string, address: string) {
  const kind = parseAddress(address)?.kind;
  if (!kind) throw usage(`${quote(address)} is not an address. Write it like stream/ORDERS.`);
  return { slug, kind, name: address.slice(kind.length + 1) };
}

export function messageCommands(program: Command): void {
  const messages = group(program, "messages", "Read, search and delete stored messages", [
    "headgate messages list stream/ORDERS --time 09:00 --subject 'orders.eu.>' --tenant acme",
    "headgate messages get consumer/ORDERS.billing --tenant acme",
    "headgate messages delete stream/ORDERS 4711 --tenant acme",
  ]);

  subcommand(messages, "list", "List a stream's messages, or a bucket's keys; this consumes nothing")
    .argument("<address>", "a stream or bucket, such as stream/ORDERS")
    .addOption(tenantOption())
    .option("--seq <sequence>", "begin at this sequence", sequenceArgument)
    .option("--time <time>", "begin at this time, such as 09:00", timeArgument)
    .option("--subject <subject>", "only this subject, which may have wildcards")
    .option("--search <text>", "only those that contain this; among a bucket's keys, only such names")
    .addOption(
      new Option("--order <order>", "which come first; oldest with --seq or --time").choices(["newest", "oldest"]),
    )
    .addOption(limitOption())
    .action(async (address: string, { tenant, seq, time, subject, search: q, order, limit }) => {
      const path = pathOf(tenant, address);
      const items: StoredMessage[] = [];
      let cursor: string | undefined;
      do {
        const query = { seq, time, subject, q, order, cursor, limit: Math.min(PAGE, limit - items.length) };
        const page = await dataOf(
          api().GET("/tenants/{slug}/resources/{kind}/{name}/messages", { params: { path, query } }),
        );
        items.push(...page.items);
        if (page.partial) warn("The bucket has over a million names. The rest were not read.");
        cursor = page.nextCursor ?? undefined;
      } while (cursor && items.length < limit);
      showList(items);
      if (cursor) note("There may be more. Raise --limit, or go on with --seq.");
    });

  subcommand(messages, "get", "Print one message whole, or the one that a consumer is stuck on")
    .argument("<address>", "a stream or bucket with a sequence, or a consumer alone")
    .argument("[sequence]", "the message", sequenceArgument)
    .addOption(tenantOption())
    .addOption(
      new Option("--as <format>", "how to show the body; raw prints its bytes alone")
        .choices([...BODY_FORMATS, "raw"])
        .default("text"),
    )
    .action(async (address: string, seq: string | undefined, { tenant, as }) => {
      const path = pathOf(tenant, address);
      if ((path.kind === "consumer") !== (seq === undefined))
        throw usage("Give a stream and a sequence, as in stream/ORDERS 4711, or a consumer alone.");
      if (seq === undefined) {
        const call = api().GET("/tenants/{slug}/resources/{kind}/{name}/stuck-message", { params: { path } });
        return showStuck(await dataOf(call), address, tenant, as);
      }
      const call = api().GET("/tenants/{slug}/resources/{kind}/{name}/messages/{seq}", {
        params: { path: { ...path, seq } },
      });
      const message = await dataOf(call);
      showMessage(message, message, as);
    });

  withActionOptions(
    subcommand(messages, "delete", "Keep a copy of these messages, and delete them")
      .argument("<address>", "a stream, such as stream/ORDERS")
      .argument("<sequence...>", "the messages"),
  ).action((address: string, sequences: string[], flags) =>
    act(
      sequences.map((seq): ActionRequest => ({ type: "delete-message", address, seq })),
      flags,
    ),
  );
}

function showList(items: StoredMessage[]): void {
  const columns = {
    sequence: ({ sequence }: StoredMessage) => sequence,
    time: ({ time }: StoredMessage) => `${time.slice(0, 19)}Z`,
    [items[0]?.key === undefined ? "subject" : "key"]: ({ key, subject }: StoredMessage) => key ?? subject,
    size: ({ size }: StoredMessage) => approximateSize(size),
    body: ({ body }: StoredMessage) => (body.length > PREVIEW_LENGTH ? `${body.slice(0, PREVIEW_LENGTH)}…` : body),
  };
  show({ items }, (safe, style) => (items.length > 0 ? table(safe.items, columns, style) : "No messages."));
}

function showMessage(result: unknown, message: StoredMessage, as: BodyFormat | "raw"): void {
  const { sequence, subject, time, size, headers, data } = message;
  if (globals.json || (as === "raw" && process.stdout.isTTY)) showText(result, message.body);
  else if (as === "raw") process.stdout.write(Buffer.from(data, "base64"));
  else {
    show({ sequence, subject, time, size: approximateSize(size) }, facts);
    const { text, fault } = formatBody(message, as);
    if (fault) warn(fault);
    process.stdout.write(safeLines([headers, text].flatMap((part) => (part ? `\n${part}\n` : [])).join("")));
  }
}

const STATES = {
  none: "has finished every message that it has been given",
  delivered: "has been given this message, and has not acknowledged it yet",
  redelivered: "has not acknowledged this message, and is being given messages again",
  "given-up": "has used up a message's deliveries",
};

function showStuck(stuck: StuckMessage, address: string, tenant: string, as: BodyFormat | "raw"): void {
  const { message, state, stream } = stuck;
  const says = `${address} ${STATES[state]}.`;
  if (!message) {
    show(stuck, () => safeLine(state === "none" ? says : `${says} NATS no longer tells which.`));
    return;
  }
  note(says);
  showMessage(stuck, message, as);
  const rest = `${message.sequence} --tenant ${tenant}`;
  note(`To skip it for this consumer: headgate consumers skip ${shellWord(address)} ${rest}`);
  note(`To delete it for all:         headgate messages delete ${shellWord(stream)} ${rest}`);
}
