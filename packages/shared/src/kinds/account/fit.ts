// A server takes limits that its streams and consumers break, and then does not load those at its next start.
import { type Config, serverDoes } from "../../fields/index.ts";
import type { Account, Analysis, Item } from "../../plan/index.ts";
import { formatCount, formatSize, type Int, listSome } from "../../values/index.ts";
import { replicasOf } from "../stream/behaviour.ts";
import { isLowered } from "../stream/hazards/loss.ts";
import { Inventory, listOf, nameOf } from "../stream/inventory.ts";
import { tiersOf } from "./view.ts";

interface Staying {
  name: string;
  label: string;
  config: Config;
}

/** One tier's limits before and after, with the streams that the plan leaves in it. */
interface Tier {
  name: string;
  was: Config;
  is: Config;
  streams: Staying[];
}

const KEYS = [
  "disk_storage",
  "mem_storage",
  "disk_max_stream_bytes",
  "mem_max_stream_bytes",
  "max_ack_pending",
  "consumer",
];

const bytesOf = (value: unknown) => BigInt((value ?? -1) as Int);

/** Whether `checkFit` could find anything, which spares most plans a listing. */
export function tightens(before: Config, after: Config): boolean {
  const [was, is] = [tiersOf(before), tiersOf(after)];
  const isTighter = (old: Config, limits: Config) =>
    KEYS.some((key) => lowers(old, limits, key)) || Boolean(limits.max_bytes_required && !old.max_bytes_required);
  return (
    Object.keys(was).some((name) => !is[name]) ||
    Object.entries(is).some(([name, limits]) => isTighter(was[name] ?? {}, limits))
  );
}

/** A tier writes "no limit" as -1. */
export function lowers(was: Config, is: Config, key: string): boolean {
  return bytesOf(is[key]) >= 0n && (bytesOf(was[key]) < 0n || isLowered(was, is, key));
}

export function checkFit(item: Item, before: Config, after: Config, account: Account, analysis: Analysis): void {
  const [was, is] = [tiersOf(before), tiersOf(after)];
  const inventory = Inventory.of(analysis);
  const staying = listOf(inventory.streams(account)).flatMap((member) =>
    member.after ? { name: member.name, label: nameOf(member), config: member.after } : [],
  );
  // The form changes before any stream does, so one that the plan deletes counts too.
  const held = listOf(inventory.streams(account)).flatMap((member) => (member.info ? { label: nameOf(member) } : []));
  if (held.length > 0 && !was[""] !== !is[""]) {
    const detail = `${item.address} would change ${is[""] ? "from tiered to plain" : "from plain to tiered"} limits, and NATS would refuse every publish to ${labelsOf(held)} until it restarts. Keep the limits in their form, or first apply a plan that moves or deletes the streams.`;
    analysis.findings.block(item, "limit", detail);
    return;
  }
  const tierOf = ({ config }: Staying) => (is[""] ? "" : `R${replicasOf(config)}`);
  for (const name of new Set(staying.map(tierOf))) {
    const streams = staying.filter((stream) => tierOf(stream) === name);
    const limits = is[name];
    const tier = limits && { name, was: was[name] ?? {}, is: limits, streams };
    const misfits = tier
      ? [...misfitStreams(tier), ...misfitConsumers(tier, item, account, inventory)]
      : [`The account will have no tier ${name}, which holds ${labelsOf(streams)}.`];
    for (const misfit of misfits) {
      const detail = `${misfit} NATS does not load what breaks its account's limits when it restarts. Change that too, or keep the limit as it is.`;
      analysis.findings.block(item, "limit", detail);
    }
  }
}

const labelsOf = (members: { label: string }[]) => listSome(members.map(({ label }) => label));
const limitName = ({ name }: Tier, key: string) => `limits.${name && `tiered_limits.${name}.`}${key}`;

function misfitStreams(tier: Tier): string[] {
  const { name, was, is, streams } = tier;
  const misfits: string[] = [];
  const unbounded = streams.filter(({ config }) => config.max_bytes === undefined);
  if (is.max_bytes_required && !was.max_bytes_required && unbounded.length > 0)
    misfits.push(
      `${limitName(tier, "max_bytes_required")} will be on, and there is no max_bytes on ${labelsOf(unbounded)}.`,
    );
  for (const medium of ["disk", "mem"]) {
    const bounded = streams.filter(
      ({ config }) => config.max_bytes !== undefined && (config.storage === "memory") === (medium === "mem"),
    );
    const [each, all] = [`${medium}_max_stream_bytes`, `${medium}_storage`];
    const willBe = (key: string) => `${limitName(tier, key)} will be ${formatSize(bytesOf(is[key]))}`;
    const large = bounded.filter(({ config }) => bytesOf(config.max_bytes) > bytesOf(is[each]));
    if (lowers(was, is, each) && bytesOf(is[each]) > 0n && large.length > 0)
      misfits.push(`${willBe(each)}, below the max_bytes of ${labelsOf(large)}.`);
    const reserved = bounded
      .map(({ config }) => bytesOf(config.max_bytes) * BigInt(name ? 1 : replicasOf(config)))
      .reduce((sum, bytes) => sum + bytes, 0n);
    if (lowers(was, is, all) && reserved > bytesOf(is[all]))
      misfits.push(`${willBe(all)}, and the max_bytes of ${labelsOf(bounded)} reserve ${formatSize(reserved)}.`);
  }
  return misfits;
}

function misfitConsumers(tier: Tier, item: Item, account: Account, inventory: Inventory): string[] {
  const bites = (key: string) => lowers(tier.was, tier.is, key) && Number(tier.is[key]) > 0;
  const counts = bites("consumer") && serverDoes(account.server.version, "dropsExcessConsumers");
  if (!counts && !bites("max_ack_pending")) return [];
  const willBe = (key: string) => `${limitName(tier, key)} will be ${formatCount(Number(tier.is[key]))}`;
  return tier.streams.flatMap(({ name, label }) => {
    const staying = listOf(inventory.everyConsumer({ account, stream: name }, item)).filter(({ after }) => after);
    const eager = staying
      .filter(
        ({ after, info }) =>
          Number(after?.max_ack_pending ?? info?.config.max_ack_pending) > Number(tier.is.max_ack_pending),
      )
      .map((member) => ({ label: nameOf(member, "consumer") }));
    return [
      ...(bites("max_ack_pending") && eager.length > 0
        ? [`${willBe("max_ack_pending")}, below that of ${labelsOf(eager)}.`]
        : []),
      ...(counts && staying.length > Number(tier.is.consumer)
        ? [`${willBe("consumer")}, and ${label} has ${formatCount(staying.length, "consumer")}.`]
        : []),
    ];
  });
}
