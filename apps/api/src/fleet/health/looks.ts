import { Directory, type Facts, inspect, type Resolved, scheduleOf, withStored } from "@headgate/shared";
import { Problem } from "../../http/index.ts";
import type { Answering } from "../../nats/observer.ts";
import { type Db, thenPause } from "../../platform/index.ts";
import { resolvedInPieces, type TenantState } from "../../state/index.ts";
import { storedFactsIn } from "./stored-facts.ts";

/** Cache. Key: the tenant's state. */
const outlines = new WeakMap<TenantState, { directory: Directory; mayHaveBackups: boolean }>();

/** Gives the way to gather the facts about a tenant, as of `at`. */
export function healthLooks(db: Db) {
  const storedFacts = storedFactsIn(db);
  return async (state: TenantState, servers: Answering, at: Date): Promise<Facts> => {
    const outline = outlines.get(state) ?? (await outlineOf(state));
    outlines.set(state, outline);
    const { directory, mayHaveBackups } = outline;
    // Asked at once, its questions travel with the plan's.
    const live = await servers.observe(inspect(directory, at.getTime()));
    const hasCopies = live.unread.some(({ why }) => why === "busy");
    const stored = await storedFacts(state, { backups: mayHaveBackups, run: hasCopies });
    return servers.observe(withStored(live, stored, directory));
  };
}

async function outlineOf(state: TenantState) {
  const { documents, records, profiles } = state;
  // Documents that are too large to resolve do not stop the servers from having trouble.
  const resolved = await resolvedInPieces(documents).catch((error) =>
    error instanceof Problem ? undefined : Promise.reject(error),
  );
  const dialable = [...profiles.values()]
    .filter(({ pending }) => !pending)
    .map(({ name, operator }) => ({ name, underOperator: operator !== undefined }));
  return thenPause(() => ({
    directory: new Directory(resolved ?? { desired: new Map(), defaultAlerts: {} }, records, dialable),
    mayHaveBackups: !resolved || mayHaveBackups(resolved, state),
  }));
}

/** A stream keeps its backups through a fault in a document, and while its removal waits. */
function mayHaveBackups({ errors, desired, defaultBackup }: Resolved, { records }: TenantState): boolean {
  if (errors.length > 0) return true;
  return [...records.keys()].some(
    (address) => !desired.has(address) || scheduleOf(defaultBackup, desired.get(address)?.backup),
  );
}
