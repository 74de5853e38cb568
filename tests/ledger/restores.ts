// Calls in every promise that something was recoverable.
import { ok } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import type { Chain } from "./chain.ts";
import { listOf, type Promised } from "./ledger.ts";
import { limitsOf } from "./limits.ts";
import { positionFault } from "./positions.ts";

export interface Debt extends Promised {
  step: number;
  snapshotIds: string[];
}

/** Empties the tenant and its accounts, so that a restore finds nothing in its way and has nothing to lean on. */
async function clear(chain: Chain) {
  const { tenant } = chain;
  const plan = await ok(tenant.plan({ mode: "forget", draft: { tenant: { overrides: null } } }));
  if (plan.status !== "blocked") await tenant.apply(plan);
  await erase(chain);
}

export async function erase({ accounts }: Chain) {
  for (const { request } of Object.values(accounts)) {
    await until(async () => {
      const { streams } = await request("STREAM.NAMES", undefined, 4000);
      for (const name of streams ?? []) await request(`STREAM.DELETE.${name}`, undefined, 4000);
      return !streams?.length;
    }, "the streams to be deleted");
  }
}

async function restore(chain: Chain, id: string) {
  await clear(chain);
  const plan = await ok(chain.tenant.planRestore(id));
  if (plan.status !== "ready") return `is ${plan.status}: ${plan.blockers.map(({ detail }) => detail).join(" ")}`;
  const run = await chain.tenant.apply(plan);
  return run.status === "succeeded" ? undefined : `is ${run.status}: ${run.error?.detail}`;
}

export async function checkDebt(chain: Chain, { slot, step, entries, before, snapshotIds }: Debt) {
  const report = (detail) =>
    chain.report("not recoverable", `Step ${step} called ${slot} recoverable, but ${detail}`, step);
  if (snapshotIds.length === 0) return report(`took no snapshot of ${listOf(entries)}.`);
  let missing = entries;
  for (const [index, id] of snapshotIds.entries()) {
    const refusal = await restore(chain, id);
    if (refusal) return report(`its restore ${refusal}`);
    chain.observer.forget();
    const view = await chain.observer.look();
    const stream = view.streams.get(slot);
    if (!stream) return report("its restore made no stream.");

    const { config, readers } = before;
    const mortal = [...readers].filter(
      ([, was]) => was.config.inactive_threshold || config.consumer_limits?.inactive_threshold,
    );
    const expired = mortal.filter(([reader]) => !stream.readers.has(reader));
    const lifeOf = ({ ttlMs }) => Math.min(limitsOf(config).ageMs, (config.allow_msg_ttl && ttlMs) || Infinity);
    missing = missing.filter(({ sent }) => !stream.messages.has(sent.id) && view.to - sent.sentAt < lifeOf(sent));
    if (expired.length > 0 && config.retention === "interest") missing = [];
    if (index > 0) continue;
    for (const [reader, was] of readers) {
      const fault =
        !mortal.some(([name]) => name === reader) && positionFault(was, stream, chain.workers.of(slot, reader));
      if (fault) report(`after its restore the consumer ${was.name} ${fault}.`);
    }
  }
  const givenUp = missing.filter(({ sent }) =>
    [...before.readers.keys()].some((it) => chain.workers.of(slot, it).givenUp.has(sent.id)),
  );
  if (missing.length > 0) {
    report(
      `its restore lacks ${listOf(missing)}.${givenUp.length > 0 ? ` A worker had given up on ${givenUp.length} of them.` : ""}`,
    );
  }
}
