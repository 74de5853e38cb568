// Each tenant's last empty plan of its saved documents, in the database. With it, any replica's fleet plan can tell that
// nothing has changed, without loading the tenant.
import { hash } from "node:crypto";
import {
  emptySummary,
  type ManagedRecord,
  parseJson,
  type Summary,
  stringifyJson,
  type Warning,
} from "@headgate/shared";
import { loadProfilesOf } from "../documents/connections/index.ts";
import { accountRecords, type Tenant } from "../nats/operator/accounts.ts";
import { batched, buildId, type rows, type Tx } from "../platform/index.ts";
import { hasSameDocuments, type Services, type TenantState, withLines, withRecordsAt } from "../state/index.ts";
import type { Foresight } from "./foresight.ts";
import { lastEmptyOf } from "./last-empty.ts";
import { type PreparedPlan, prepare } from "./prepare.ts";
import { APPLY_SAVED } from "./purposes/index.ts";
import { digestOf, type Evidence } from "./witness.ts";

const FORESEEN_GAP_MS = 250;

interface Body {
  slug: string;
  name: string | undefined;
  blueprints: string[];
  /** A login to an account under an operator needs its record. */
  accounts: ManagedRecord[];
  evidence: Evidence;
  /** It was foreseen by the run that wrote these objects. */
  written?: string[];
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
  return rowOf(services, prepared, prepared.state.version, {
    evidence: { questions: last.questions, digest: digestOf(last.essence) },
    summary: last.result.summary,
    warnings: await withLines(prepared.documents, last.result.warnings),
  });
}

/** Keeps the plan after a run of the saved documents, which has succeeded and left the records at that revision. */
export type KeepForeseen = (state: TenantState, foresight: Foresight, revision: number) => void;

export function foreseenKeeper(services: Services): KeepForeseen {
  const store = batched((kept: rows.EmptyPlan[]) => keepEmpty(services.platform.db, kept).then(() => []), {
    gapMs: FORESEEN_GAP_MS,
  });
  async function keep(...[state, foresight, revision]: Parameters<KeepForeseen>): Promise<void> {
    const prepared = await prepare(services, state, APPLY_SAVED);
    const { unchanged, ...seen } = foresight.nextPlan(prepared.selection.pairs);
    const plan = { ...seen, summary: { ...emptySummary(), unchanged }, warnings: [] };
    await store(rowOf(services, prepared, withRecordsAt(state.version, revision), plan));
  }
  // Nothing waits for it, and without it the next fleet plan only takes longer.
  return (...foreseen) => void keep(...foreseen).catch(() => undefined);
}

/** Takes the place of a tenant's row once a plan has found changes, so that what a run foresaw cannot outlast that. */
export const noRowToKeep = (tenantId: string): rows.EmptyPlan => ({ tenantId, key: "", body: "{}" });

function rowOf(
  services: Services,
  { state, documents: { tenant }, input }: PreparedPlan,
  version: string,
  plan: Pick<Body, "evidence" | "written" | "summary" | "warnings">,
): rows.EmptyPlan {
  const { name, blueprints } = tenant;
  const body: Body = { slug: state.slug, name, blueprints, accounts: accountRecords(state), ...plan };
  return { tenantId: state.id, key: keyOf(services, version, input.keeping?.storeFault), body: stringifyJson(body) };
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

/** By tenant id, those that were made from what is saved now. Each stays text until it is called for, as that is cheap to hold. */
export async function findKeptEmpty(services: Services, ids: string[]): Promise<Map<string, () => KeptEmpty>> {
  const { platform, states, snapshots } = services;
  if (ids.length === 0) return new Map();
  // One value for many rows costs the driver far less.
  const [row] = await platform.db.$queryRaw<{ lines: string | null }[]>`
    SELECT string_agg(concat_ws(chr(9), tenant_id, key, body), chr(10)) AS lines
    FROM empty_plans WHERE tenant_id = ANY(${ids}::uuid[])`;
  if (!row?.lines) return new Map();
  const kept = row.lines.split("\n").map((line) => line.split("\t") as [id: string, key: string, body: string]);
  const versions = await states.versions(kept.map(([id]) => id));
  const current = kept.flatMap(([id, key, text]) => {
    const [version, held] = [versions.get(id) ?? "", states.held(id)];
    const profiles = held && hasSameDocuments(held.version, version) ? held.profiles : undefined;
    return key === keyOf(services, version, snapshots.fault) ? { id, version, text, profiles } : [];
  });
  const loaded = await loadProfilesOf(
    platform,
    current.flatMap(({ id, profiles }) => (profiles ? [] : id)),
  );

  function open({ id, version, text, profiles = loaded.get(id) ?? new Map() }: (typeof current)[number]): KeptEmpty {
    const body = parseJson<Body>(text);
    const records = new Map(body.accounts.map((record) => [record.definition.address, record]));
    return { id, version, tenant: { slug: body.slug, owner: states.ownerOf(body.slug), profiles, records }, ...body };
  }
  return new Map(current.map((each) => [each.id, () => open(each)]));
}
