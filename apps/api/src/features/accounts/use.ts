import { type AccountUse, type Holdings, type ManagedRecord, replicasOf, TIERS } from "@headgate/shared";
import { holdingsOf } from "../../nats/drivers/account-answers.ts";
import { NatsFailure } from "../../nats/failure.ts";
import type { Servers } from "../../nats/observer.ts";

/** It is read as the operator, so it works also when the account has no connection to spare. */
export async function useOf(servers: Servers, { definition: { address, place } }: ManagedRecord): Promise<AccountUse> {
  const line = servers.accountAt(place);
  const known = { address, connection: place.profile, operator: line.profile.operator.name, key: line.key };
  const unread = (error: string) => ({ ...known, name: null, limits: null, use: null, error });
  try {
    const { claims } = await line.lookUp();
    if (!claims) return { ...unread("The servers no longer have this account."), missing: true };
    const [clients, holdings] = await Promise.all([line.clients(), holdingsOf(line)]);
    const use = { conn: clients.length, ...storedIn(holdings) };
    const tiers = Object.fromEntries(TIERS.map((tier) => [tier, storedIn(holdings, tier)]));
    const error = holdings.complete ? undefined : "Not every server has answered, so more may be in use.";
    return { ...known, name: claims.name ?? "", limits: claims.nats.limits ?? {}, use, tiers, error };
  } catch (error) {
    if (!(error instanceof NatsFailure)) throw error;
    return unread(error.message);
  }
}

/** A tier's limits count each message once, and the others count every replica. */
function storedIn({ streams }: Holdings, tier?: string) {
  const use = { streams: 0, consumer: 0, disk_storage: 0, mem_storage: 0 };
  for (const { config, state } of streams.found.values()) {
    if (tier && tier !== `R${replicasOf(config)}`) continue;
    use.streams++;
    use.consumer = Math.max(use.consumer, state.consumer_count);
    use[config.storage === "memory" ? "mem_storage" : "disk_storage"] += state.bytes * (tier ? 1 : replicasOf(config));
  }
  return use;
}
