// Reading and resolving a tenant costs far more than searching its documents' text for a key.
import { KINDS, SCHEMAS } from "@headgate/shared";
import { PORTION_BYTES, Prisma } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";

/** Of a document with `backup` or `defaultBackup` anywhere in it, and of one that is too long to search. */
const MAY_ASK = (body: string) =>
  Prisma.raw(`CASE WHEN octet_length(${body}) > ${PORTION_BYTES} THEN true ELSE strpos(${body}, 'ackup') > 0 END`);

const ASKS_FOR_NONE = Prisma.sql`
  NOT (${MAY_ASK("t.body")} OR EXISTS (SELECT FROM settings WHERE ${MAY_ASK("settings.body")})
    OR t.blueprints && ARRAY(SELECT name FROM blueprints WHERE ${MAY_ASK("blueprints.body")})
    OR true = ANY(ARRAY(SELECT ${MAY_ASK("m.body")} FROM manifests m WHERE m.tenant_id = t.id))
    OR ARRAY(SELECT revision_id FROM pins p WHERE p.tenant_id = t.id) && ARRAY(SELECT id FROM revisions WHERE ${MAY_ASK("revisions.body")})
    OR (SELECT count(*) FROM backup_jobs job WHERE job.tenant_id = t.id) > 0)`;

/** Those of these tenants that have no backup job, and that no document asks one for. */
export async function findUnscheduled({ platform, states }: Services, ids: string[]) {
  if (ids.length === 0) return [];
  const versions = await states.versions(ids, ASKS_FOR_NONE);
  if (versions.size === 0) return [];
  const kinds = KINDS.filter((kind) => SCHEMAS[kind].holdsMessages);
  const counts = await platform.db.$queryRaw<{ id: string; streams: number }[]>`
    SELECT id::text, (SELECT count(*)::int FROM managed_records
      WHERE tenant_id = asked.id AND split_part(address, '/', 1) = ANY(${kinds}::text[])) AS streams
    FROM unnest(${[...versions.keys()]}::uuid[]) AS asked (id)`;
  return counts.map(({ id, streams }) => ({ tenant_id: id, version: versions.get(id) as string, streams }));
}
