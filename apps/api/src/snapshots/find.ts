import { type Level, reaches } from "@headgate/shared";
import { type Actor, authorize, authorizeDocument } from "../access/index.ts";
import { notFound, Problem } from "../http/index.ts";
import type { Tx } from "../platform/index.ts";
import { ONE_MESSAGE, unexpired } from "./rows.ts";
import { contentsOf, type SnapshotRow } from "./snapshots.ts";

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

/** Throws 409 unless the snapshot is ready, has a tenant, and holds a whole stream. */
export async function findRestorable(tx: Tx, actor: Actor, id: string, { orMessage = false } = {}) {
  const found = await findSnapshot(tx, actor, id, "admin");
  const { formerTenant, status } = found.row;
  if (formerTenant) {
    const detail = `Its tenant ${formerTenant} has been deleted. Assign it to a tenant first: headgate snapshots assign ${id} --tenant SLUG`;
    throw new Problem(409, "tenant-deleted", detail);
  }
  if (found.row.cause === ONE_MESSAGE && !orMessage)
    throw new Problem(
      409,
      "conflict",
      `Snapshot ${id} holds one deleted message. It can only be restored, with no options.`,
    );
  if (status === "ready") return found;
  const why = status === "taking" ? "is still being taken" : "failed";
  throw new Problem(409, "snapshot-failed", `Snapshot ${id} ${why}, so it cannot be restored.`);
}

/** A restore marks the snapshot that it reads, and saves the stream that it replaces. Either sign is enough. */
export async function hasOtherRestoreSince(tx: Tx, { id, tenantId, createdAt }: SnapshotRow): Promise<boolean> {
  const signs = await tx.$queryRaw<unknown[]>`
    SELECT true FROM snapshots s LEFT JOIN runs ON runs.id = s.used_by
    WHERE s.tenant_id = ${tenantId}::uuid AND s.id <> ${id}::uuid
      AND (runs.ended_at > ${createdAt} OR (s.cause = 'restore' AND s.created_at > ${createdAt})) LIMIT 1`;
  return signs.length > 0;
}
