import { Directory, type Facts, inspect, withStored } from "@headgate/shared";
import { Problem } from "../../http/index.ts";
import type { Answering } from "../../nats/observer.ts";
import { batched, type Db, thenPause } from "../../platform/index.ts";
import { resolvedInPieces, type TenantState } from "../../state/index.ts";
import { storedFactsOf } from "./stored-facts.ts";

/** Cache. Key: the tenant's state. */
const directories = new WeakMap<TenantState, Directory>();

/** Gives the way to gather the facts about a tenant, as of `at`. */
export function healthLooks(db: Db) {
  const storedFacts = batched((states: TenantState[]) => storedFactsOf(db, states));
  return async (state: TenantState, servers: Answering, at: Date): Promise<Facts> => {
    const directory = directories.get(state) ?? (await directoryOf(state));
    directories.set(state, directory);
    // Asked at once, its questions travel with the plan's.
    const [live, stored] = await Promise.all([servers.observe(inspect(directory, at.getTime())), storedFacts(state)]);
    return servers.observe(withStored(live, stored, directory));
  };
}

async function directoryOf({ documents, records, profiles }: TenantState): Promise<Directory> {
  // Documents that are too large to resolve do not stop the servers from having trouble.
  const resolved = await resolvedInPieces(documents).catch((error) =>
    error instanceof Problem ? { desired: new Map(), defaultAlerts: {} } : Promise.reject(error),
  );
  const dialable = [...profiles.values()]
    .filter(({ pending }) => !pending)
    .map(({ name, operator }) => ({ name, underOperator: operator !== undefined }));
  return thenPause(() => new Directory(resolved, records, dialable));
}
