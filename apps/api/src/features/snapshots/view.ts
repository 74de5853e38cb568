import { type Failure, type Level, parseJson, reaches, type Snapshot, type SnapshotCause } from "@headgate/shared";
import { type Actor, authorize, authorizeDocument } from "../../access/index.ts";
import { notFound } from "../../http/index.ts";
import type { Tx } from "../../platform/index.ts";
import { contentsOf, type SnapshotRow, storedSize, unexpired } from "../../snapshots/index.ts";

export async function findSnapshot(tx: Tx, actor: Actor, id: string, level: Level = "viewer") {
  const where = { id, status: { not: "gone" }, ...unexpired() };
  const row = await tx.snapshot.findFirst({ where, include: { tenant: { select: { slug: true } } } });
  const absent = `There is no snapshot ${id}. It may have expired.`;
  if (row?.formerTenant && reaches(actor, "owner") && !actor.manifests) return { row, slug: row.formerTenant };
  if (!row?.tenant) throw notFound(absent);
  authorize(actor, level, row.tenant.slug, { absent, ownManifests: true });
  if (level !== "viewer")
    authorizeDocument(actor, row.tenant.slug, contentsOf(row).definition?.document, "The snapshot");
  return { row, slug: row.tenant.slug };
}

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
    messages: state.messages,
    bytes: state.bytes,
    storedBytes: row.status === "ready" ? storedSize(size) : 0,
    consumers: consumers.length,
    serverVersion: version,
    runId: row.runId,
    author: row.author,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    transfer: row.status === "taking" ? { activity: "saving", bytes: size, total: state.bytes } : undefined,
    error: row.error ? parseJson<Failure>(row.error) : null,
  };
}
