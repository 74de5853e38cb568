import { type Account, type Analysis, creates, type Item, type Observation } from "../../../plan/index.ts";
import { append, formatCount, formatSize, type Int } from "../../../values/index.ts";
import { isStream, limitsFor, replicasOf, tierOf } from "../behaviour.ts";
import { Inventory } from "../inventory.ts";
import type { AccountInfo } from "../questions.ts";

const needsRoom = (item: Item) =>
  creates(item) || item.fields.some(({ path }) => path === "max_bytes" || path === "num_replicas");

export function askForLimits(changed: Item[], observation: Observation): void {
  const growing = changed.filter(
    (item) => item.writes && item.target && !item.deferred && isStream(item) && needsRoom(item),
  );
  for (const account of new Set(growing.map(({ account }) => account)))
    if (account) observation.read({ ask: "account", place: account.place });
}

/** The account's limits on streams, with everything that the plan adds and removes counted together. */
export function checkAccountLimits(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const streams = analysis.written.filter(isStream);
  const byAccount = new Map<Account, Item[]>();
  for (const item of streams)
    if (item.account && item.target && !item.deferred && needsRoom(item)) append(byAccount, item.account, item);
  for (const [account, items] of byAccount) {
    const info = items[0] && inventory.ask({ ask: "account", place: account.place }, items[0]);
    if (!info) continue;
    const [before, after] = [usage(inventory, account, info, "before"), usage(inventory, account, info, "after")];
    for (const item of items) {
      const config = item.target?.config ?? {};
      const tier = tierOf(info, config);
      const limits = limitsFor(info, config);
      const refuse = (detail: string) => findings.block(item, "limit", detail);
      if (!limits) {
        refuse(
          `The account has no tier ${tier}, only ${Object.keys(info.tiers ?? {}).join(" and ")}. Change num_replicas.`,
        );
        continue;
      }
      const where = tier ? `The account's tier ${tier}` : "The account";
      const count = after.get(`${tier} streams`) ?? 0n;
      const joins = creates(item) || tierOf(info, item.found?.config ?? {}) !== tier;
      if (joins && limits.max_streams > 0 && count > limits.max_streams) {
        refuse(
          `${where} allows ${formatCount(limits.max_streams, "stream")} (max_streams), and this plan would leave ${count}. Remove some, or raise the limit.`,
        );
      }
      const memory = config.storage === "memory";
      const maxBytes = config.max_bytes as Int | undefined;
      const [quota, cap] = memory
        ? [limits.max_memory, limits.memory_max_stream_bytes]
        : [limits.max_storage, limits.storage_max_stream_bytes];
      if (maxBytes === undefined && limits.max_bytes_required)
        refuse(`${where} requires max_bytes on every stream. Set it.`);
      if (maxBytes !== undefined && cap > 0 && maxBytes > cap)
        refuse(`${where} allows a max_bytes of ${formatSize(cap)} for one stream. Lower it.`);
      const key = `${tier} ${memory ? "memory" : "file"}`;
      const reserved = after.get(key) ?? 0n;
      const grows = creates(item) || reserved > (before.get(key) ?? 0n);
      // Even a stream without max_bytes needs one free byte.
      if (quota >= 0 && grows && reserved + (maxBytes === undefined ? 1n : 0n) > quota) {
        const name = memory ? "memory (max_memory)" : "storage (max_storage)";
        refuse(
          `${where} has ${formatSize(quota)} of ${name}, and the streams' max_bytes would reserve ${formatSize(reserved)}. Lower max_bytes, or raise the limit.`,
        );
      }
    }
  }
}

function usage(
  inventory: Inventory,
  account: Account,
  info: AccountInfo,
  when: "before" | "after",
): Map<string, bigint> {
  const used = new Map<string, bigint>();
  const add = (key: string, amount: bigint) => used.set(key, (used.get(key) ?? 0n) + amount);
  for (const member of inventory.streams(account).values()) {
    const config = member[when];
    if (!config) continue;
    const tier = tierOf(info, config);
    add(`${tier} streams`, 1n);
    if (config.max_bytes)
      add(
        `${tier} ${config.storage ?? "file"}`,
        BigInt(config.max_bytes as Int) * BigInt(tier ? 1 : replicasOf(config)),
      );
  }
  return used;
}
