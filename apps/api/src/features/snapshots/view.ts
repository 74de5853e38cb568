import { type Failure, parseJson, type Snapshot, type SnapshotCause } from "@headgate/shared";
import { asOf, contentsOf, ONE_MESSAGE, type SnapshotRow, storedSize } from "../../snapshots/index.ts";

export function viewOfSnapshot(row: SnapshotRow, tenant: string): Snapshot {
  const { stream, place, state, consumers, version } = contentsOf(row);
  const size = Number(row.size);
  return {
    id: row.id,
    tenant,
    tenantDeleted: row.formerTenant ? true : undefined,
    address: row.address,
    stream,
    connection: place.profile,
    status: row.status as Snapshot["status"],
    cause: row.cause as SnapshotCause,
    sequence: row.cause === ONE_MESSAGE ? String(state.first_seq) : undefined,
    messages: state.messages,
    bytes: state.bytes,
    storedBytes: row.status === "ready" ? storedSize(size) : 0,
    consumers: consumers.length,
    serverVersion: version,
    runId: row.runId,
    author: row.author,
    createdAt: row.createdAt.toISOString(),
    asOf: asOf(row).toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    transfer: row.status === "taking" ? { activity: "saving", bytes: size, total: state.bytes } : undefined,
    error: row.error ? parseJson<Failure>(row.error) : null,
  };
}
