// Keeps the backup jobs in step with the tenants' documents and records.

import { randomInt } from "node:crypto";
import { inParts, SCHEMAS, scheduleOf } from "@headgate/shared";
import { Problem } from "../../http/index.ts";
import { lockName, Prisma } from "../../platform/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../../state/index.ts";
import { NEXT_SLOT } from "./jobs.ts";
import { kinOf, offsetOf } from "./slots.ts";
import { findUnscheduled } from "./unscheduled.ts";

/** Tenants that are read and written together. */
const PAGE = 100;
/** Tenants whose versions are read together. */
const COMPARED = 500;

export const streamsOf = ({ records }: TenantState) =>
  [...records.values()].filter(({ definition }) => SCHEMAS[definition.kind].holdsMessages);

/** Scans those of these tenants that have changed since their last scan. */
export async function scanTenants(services: Services, ids: string[]): Promise<void> {
  const parts = inParts(ids, COMPARED);
  // Each replica goes in an order of its own, and so finds most of what another has scanned done.
  while (parts.length > 0 && !services.platform.stopping.aborted)
    await scanChanged(services, parts.splice(randomInt(parts.length), 1).flat());
}

async function scanChanged(services: Services, ids: string[]): Promise<void> {
  const { db, background, stopping } = services.platform;
  const versions = await services.states.versions(ids);
  const scans = await db.backupScan.findMany({ where: { tenantId: { in: ids } } });
  const scanned = new Map(scans.map(({ tenantId, version }) => [tenantId, version]));
  const changed = ids.filter((id) => versions.get(id) !== scanned.get(id));
  for (const page of inParts(changed, PAGE)) {
    if (stopping.aborted) return;
    await background.turn();
    // Reading a new tenant is not wasted: its first plan comes next, and finds it in the cache.
    const known = page.filter((id) => scanned.has(id));
    const found = (await findUnscheduled(services, known)).map((row): Scan => ({ row, jobs: [], spared: [] }));
    const rest = page.filter((id) => !found.some(({ row }) => row.tenant_id === id));
    for (const state of await Promise.all(rest.map(services.states.load))) {
      await background.turn();
      if (state) found.push(await scanOf(services, state));
    }
    await save(services, found);
  }
}

type Scan = Awaited<ReturnType<typeof scanOf>>;

async function scanOf(services: Services, state: TenantState) {
  const { id: tenant_id, slug, version, documents } = state;
  const streams = streamsOf(state);
  const resolved = await resolvedInPieces(documents).catch((error) => {
    if (!(error instanceof Problem)) throw error;
  });
  const isSound = resolved?.errors.every(({ pointer = "" }) => !/^\/(defaultBackup|overrides)/.test(pointer));
  const servers = services.serversOf(state);
  const kin = kinOf(slug, new Map(streams.map(({ definition, readBack }) => [definition.stream, readBack])));
  const [jobs, spared]: [object[], object[]] = [[], []];
  for (const { definition } of streams) {
    const { address, stream, place } = definition;
    const desired = resolved?.desired.get(address);
    // Neither a fault in a document nor a removal that waits is a reason to stop.
    if (!desired || !isSound) spared.push({ tenant_id, address });
    const schedule = desired && scheduleOf(resolved?.defaultBackup, desired.backup);
    if (!schedule) continue;
    const { everyMs: every_ms, keep } = schedule;
    const [offset_ms, server] = [offsetOf(kin(stream), every_ms), servers.serverAt(place)];
    jobs.push({ tenant_id, address, server, every_ms, keep, offset_ms, depth: kin(stream).depth });
  }
  return { row: { tenant_id, version, streams: streams.length }, jobs, spared };
}

function save({ platform: { db }, snapshots }: Services, scans: Scan[]): Promise<void> {
  const json = (rows: object[]) => Prisma.sql`${JSON.stringify(rows)}::json`;
  const ids = scans.map(({ row }) => row.tenant_id);
  const jobs = scans.flatMap((scan) => scan.jobs);
  const staying = json([...jobs, ...scans.flatMap(({ spared }) => spared)]);
  return db.$transaction(async (tx) => {
    // A scan and its jobs are written together, so a replica that was behind is put right by the next scan.
    await lockName(tx, "backup-jobs");
    await tx.$executeRaw`SELECT FROM tenants WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR KEY SHARE`;
    await tx.$executeRaw`
      INSERT INTO backup_scans SELECT given.* FROM json_populate_recordset(NULL::backup_scans, ${json(scans.map(({ row }) => row))}) given
      JOIN tenants ON tenants.id = given.tenant_id
      ON CONFLICT (tenant_id) DO UPDATE SET version = excluded.version, streams = excluded.streams`;
    await tx.$executeRaw`
      WITH ended AS (
        DELETE FROM backup_jobs WHERE tenant_id = ANY(${ids}::uuid[]) AND NOT EXISTS (
          SELECT FROM json_to_recordset(${staying}) AS staying (tenant_id uuid, address text)
          WHERE staying.tenant_id = backup_jobs.tenant_id AND staying.address = backup_jobs.address)
        RETURNING tenant_id, address
      ) UPDATE snapshots SET expires_at = ${snapshots.expiry()} FROM ended
      WHERE snapshots.tenant_id = ended.tenant_id AND snapshots.address = ended.address AND cause = 'backup' AND expires_at IS NULL`;
    if (jobs.length === 0) return;
    // The first is due at once. So is a failed one, since this change may be what mends it.
    await tx.$executeRaw`
      INSERT INTO backup_jobs AS job (tenant_id, address, server, every_ms, keep, offset_ms, depth, due_at)
      SELECT tenant_id, address, server, every_ms, keep, offset_ms, depth, now() - depth * interval '1 millisecond'
      FROM json_populate_recordset(NULL::backup_jobs, ${json(jobs)}) given JOIN tenants ON tenants.id = given.tenant_id
      ON CONFLICT (tenant_id, address) DO UPDATE SET server = excluded.server, every_ms = excluded.every_ms,
        keep = excluded.keep, offset_ms = excluded.offset_ms, depth = excluded.depth,
        due_at = CASE WHEN job.error IS NULL THEN least(job.due_at, ${NEXT_SLOT("excluded")}) ELSE excluded.due_at END`;
  });
}
