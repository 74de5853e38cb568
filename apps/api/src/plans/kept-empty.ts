// Each tenant's last empty plan of its saved documents, in the database. With it, a replica that has never loaded the
// tenant can tell that nothing has changed.
import { hash } from "node:crypto";
import { type ManagedRecord, parseJson, type Summary, stringifyJson, type Warning } from "@headgate/shared";
import { loadProfilesOf } from "../documents/connections/index.ts";
import { accountRecords, type Tenant } from "../nats/operator/accounts.ts";
import { buildId, type rows, type Tx } from "../platform/index.ts";
import { type Services, withLines } from "../state/index.ts";
import { lastEmptyOf } from "./last-empty.ts";
import type { PreparedPlan } from "./prepare.ts";
import { digestOf, type Evidence } from "./witness.ts";

interface Body {
  slug: string;
  name: string | undefined;
  blueprints: string[];
  /** A login to an account under an operator needs its record. */
  accounts: ManagedRecord[];
  evidence: Evidence;
  summary: Summary;
  warnings: Warning[];
}

export interface KeptEmpty extends Body {
  id: string;
  version: string;
  tenant: Tenant;
}

/** Cache. Key: this build, and all of a plan's input. So no other release reads a row, and it needs no format. */
const keyOf = ({ platform }: Services, version: string, storeFault: string | undefined) =>
  hash("sha256", [buildId(), platform.installationId, version, storeFault].join("\n"), "base64url");

/** The row for a plan of the saved documents that has just been found empty, if this replica has not given it before. */
export async function rowToKeep(services: Services, prepared: PreparedPlan): Promise<rows.EmptyPlan | undefined> {
  const last = lastEmptyOf(prepared);
  if (!last || last.isKept) return undefined;
  last.isKept = true;
  const { state, documents, input } = prepared;
  const body: Body = {
    slug: state.slug,
    name: documents.tenant.name,
    blueprints: documents.tenant.blueprints,
    accounts: accountRecords(state),
    evidence: { questions: last.questions, digest: digestOf(last.essence) },
    summary: last.result.summary,
    warnings: await withLines(documents, last.result.warnings),
  };
  const key = keyOf(services, state.version, input.keeping?.storeFault);
  return { tenantId: state.id, key, body: stringifyJson(body) };
}

export async function keepEmpty(tx: Tx, kept: rows.EmptyPlan[]): Promise<void> {
  if (kept.length === 0) return;
  // JSON holds no line break, and as lines the bodies need no second round of quoting.
  const bodies = kept.map(({ body }) => body).join("\n");
  await tx.$executeRaw`
    INSERT INTO empty_plans (tenant_id, key, body)
    SELECT given.* FROM unnest(
      ${kept.map(({ tenantId }) => tenantId)}::uuid[], ${kept.map(({ key }) => key)}::text[], string_to_array(${bodies}, chr(10))
    ) AS given (id, key, body) JOIN tenants USING (id) ORDER BY id FOR KEY SHARE OF tenants
    ON CONFLICT (tenant_id) DO UPDATE SET key = excluded.key, body = excluded.body
    WHERE (empty_plans.key, empty_plans.body) <> (excluded.key, excluded.body)`;
}

/** By tenant id, those that were made from what is saved now. */
export async function findKeptEmpty(services: Services, ids: string[]): Promise<Map<string, KeptEmpty>> {
  const { platform, states, snapshots } = services;
  const found = new Map<string, KeptEmpty>();
  if (ids.length === 0) return found;
  const rows = await platform.db.$queryRaw<rows.EmptyPlan[]>`
    SELECT tenant_id::text AS "tenantId", key, body FROM empty_plans WHERE tenant_id = ANY(${ids}::uuid[])`;
  if (rows.length === 0) return found;
  const versions = await states.versions(rows.map(({ tenantId }) => tenantId));
  const current = rows.filter(
    ({ tenantId, key }) => key === keyOf(services, versions.get(tenantId) ?? "", snapshots.fault),
  );
  const profiles = await loadProfilesOf(
    platform,
    current.map(({ tenantId }) => tenantId),
  );
  for (const { tenantId: id, body: text } of current) {
    const body = parseJson<Body>(text);
    const tenant = {
      slug: body.slug,
      owner: states.ownerOf(body.slug),
      profiles: profiles.get(id) ?? new Map(),
      records: new Map(body.accounts.map((record) => [record.definition.address, record])),
    };
    found.set(id, { id, version: versions.get(id) ?? "", tenant, ...body });
  }
  return found;
}
