import {
  isParked,
  isUnfinishedCopy,
  isUnverifiedCopy,
  type ManagedRecord,
  metadataOf,
  normalOf,
  OWNER_KEY,
  snapshotObstacle,
  streamBehaviour,
} from "@headgate/shared";
import { SYSTEM_ACTOR } from "../../access/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { describeServer, isNotFound } from "../../nats/read.ts";
import { readSnapshotAccess } from "../../nats/snapshot-access.ts";
import {
  contentsOf,
  fingerprintOf,
  SnapshotFailure,
  type SnapshotRow,
  survey,
  takeSnapshot,
  unexpired,
} from "../../snapshots/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import type { Job } from "./jobs.ts";

/** No attempt can succeed until the stream, its server or the login is changed. */
export class Impossible extends Error {}

/**
 * Gives a backup that holds the stream as it is now: the newest, if nothing has changed, else a new one.
 * Throws `Impossible`, `NatsFailure`, `SnapshotFailure`, or the reason of `signal`.
 */
export async function backUp(
  services: Services,
  state: TenantState,
  record: ManagedRecord,
  { tenantId, address, attempt }: Job,
  signal: AbortSignal,
): Promise<SnapshotRow> {
  const { snapshots, platform } = services;
  const { place, stream } = record.definition;
  const report = () => signal.throwIfAborted();
  if (snapshots.fault) throw new SnapshotFailure("snapshot-store", snapshots.fault);
  const asOf = new Date();
  const { version, fingerprint } = await look(services, state, record);

  const newest = await platform.db.snapshot.findFirst({
    where: { tenantId, address, cause: "backup", status: "ready", ...unexpired() },
    orderBy: { createdAt: "desc" },
  });
  const isCurrent = newest?.location === snapshots.location && contentsOf(newest).fingerprint === fingerprint;
  // It may stand for months, so it is read through each time that it counts as new.
  if (isCurrent && (await snapshots.examine(newest, report).then(() => true, unlessDamaged))) {
    await snapshots.label(newest, false);
    return { ...newest, asOf };
  }
  return takeSnapshot(snapshots, services.serversOf(state), {
    ...{ id: attempt, tenantId, place, stream, version, records: state.records, report },
    cause: "backup",
    author: SYSTEM_ACTOR.name,
    mayGoOn: async () => report(),
  });
}

function unlessDamaged(error: unknown): false {
  if (error instanceof SnapshotFailure && error.code === "snapshot-damaged") return false;
  throw error;
}

function look(services: Services, state: TenantState, record: ManagedRecord) {
  const { place, stream } = record.definition;
  const refuse = (why: string) => new NatsFailure("api", why);
  return services.serversOf(state).use(place, async (session) => {
    const seen = await survey(session, stream).catch((error) => {
      throw isNotFound(error) ? refuse("It is not on the server. Its backups are kept for a recovery.") : error;
    });
    const { config, created } = seen.info;
    // After a disaster, an application may make its stream anew. That one's backup must not pass for the lost one's.
    if (record.marked && created !== record.created && metadataOf(config)[OWNER_KEY] !== state.owner)
      throw refuse("The stream of its name is not the one that Headgate made. Adopt it, or restore a snapshot.");
    if (isUnverifiedCopy(seen.info, record))
      throw refuse("It is an unfinished copy, which may lack messages. Recover the tenant, or restore a snapshot.");
    if (isUnfinishedCopy(config) || isParked(config))
      throw refuse("A run has left it closed to publishers. Plan and apply again.");
    const { version } = await describeServer(session, [seen.info]);
    const obstacle =
      snapshotObstacle(normalOf(streamBehaviour, config), version) ??
      (await readSnapshotAccess(session, "snapshot", stream)).refusal;
    if (obstacle) throw new Impossible(obstacle);
    return { version, fingerprint: fingerprintOf(seen) };
  });
}
