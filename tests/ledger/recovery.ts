// Ends a chain with a disaster: whatever it has come to is backed up, erased and recovered.
import { ok } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import type { Chain } from "./chain.ts";
import { slotOf } from "./names.ts";
import { originsOf, type StreamView, type View } from "./observe.ts";
import { positionFault } from "./positions.ts";
import { erase } from "./restores.ts";

async function backUp({ tenant }: Chain) {
  const read = async () => (await ok(tenant.call("GET", `${tenant.path}/backups`))).items;
  await ok(tenant.call("PATCH", tenant.path, { defaultBackup: { every: "366d" } }));
  await ok(tenant.call("POST", `${tenant.path}/backups`));
  return until(async () => {
    const items = await read();
    return items.every(({ due }) => !due) && items;
  }, "the backups to end");
}

/** Its messages may go with time, or as its copies and origins start again. */
function isInFlux({ config, readers }: StreamView, { all }: View) {
  const isCopied = all.some((other) => originsOf(other.config).some(({ name }) => name === config.name));
  const isMortal =
    config.consumer_limits?.inactive_threshold || [...readers.values()].some((each) => each.config.inactive_threshold);
  const isQueue = config.retention !== "limits";
  return (
    config.max_age > 0 || config.allow_msg_ttl || originsOf(config).length > 0 || (isQueue && (isCopied || isMortal))
  );
}

export async function checkRecovery(chain: Chain) {
  const { tenant, observer, workers } = chain;
  const report = (detail) => chain.report("not recovered", detail);
  const waiting = async () => (await ok(tenant.plan({ preview: true }))).changes.map(({ address }) => address);
  const backups = await backUp(chain);
  const [before, waited] = [await observer.look(), await waiting()];
  await erase(chain);
  const plan = await ok(tenant.plan({ mode: "recover" }));
  if (plan.status === "blocked") return report(`The plan is blocked: ${plan.blockers.map(({ detail }) => detail)}`);
  const run = plan.status === "ready" && (await tenant.apply(plan));
  if (run && run.status !== "succeeded") return report(`The run is ${run.status}: ${run.error?.detail}`);
  observer.forget();
  const after = await observer.look();

  const warned = new Set(plan.warnings.flatMap(({ address, code }) => (code === "stranded" ? slotOf(address) : [])));
  for (const { address, status, detail } of backups) {
    const slot = slotOf(address);
    const [was, is] = [before.streams.get(slot), after.streams.get(slot)];
    if (!is) report(`${address} has not come back.`);
    if (!was || !is || status === "impossible") continue;
    if (status !== "ok") report(`The backup of ${address} is ${status}: ${detail}`);
    if (isInFlux(was, before) || warned.has(slot)) continue;
    const lacking = [...was.messages.values()].filter(({ id, seq }) => is.messages.get(id)?.seq !== seq);
    if (lacking.length > 0) report(`${address} lacks ${lacking.map(({ id }) => id)}.`);
    chain.figures.count("restores", "recovered messages", was.messages.size);
    for (const [reader, info] of was.readers) {
      const isAnew = plan.changes.some(
        (change) => change.action === "create" && change.address.endsWith(`.${info.name}`),
      );
      const fault = !isAnew && !info.config.inactive_threshold && positionFault(info, is, workers.of(slot, reader));
      if (fault) report(`The consumer ${info.name} of ${address} ${fault}.`);
    }
  }
  const mayExpire = (address) => address.startsWith("consumer/") || address.startsWith("kv-entry/");
  const left = (await waiting()).filter((address) => !waited.includes(address) && !mayExpire(address));
  if (left.length > 0) report(`The next plan changes ${left}.`);
}
