import { randomUUID } from "node:crypto";
import {
  emptySummary,
  type FleetPlan,
  type FleetPlanRequest,
  groupTenants,
  type Likeness,
  likenessOf,
  type PlanStatus,
  type Settings,
  type Summary,
  stringifyJson,
  type Warning,
} from "@headgate/shared";
import { audit } from "../access/audit/index.ts";
import type { Actor } from "../access/index.ts";
import { readSettings } from "../documents/settings/index.ts";
import { etagOf, Problem } from "../http/index.ts";
import {
  APPLY_SAVED,
  type Asker,
  checkBase,
  heldSnapshots,
  makePlan,
  needsApproval,
  newPlan,
  type PlanRow,
  type Purpose,
  prepare,
  type RunnablePlan,
  storePlans,
  toRow,
} from "../plans/index.ts";
import { batched } from "../platform/batched.ts";
import type { rows } from "../platform/index.ts";
import { asSettings, SETTINGS, type Services, type TenantState } from "../state/index.ts";
import { approvalEvent } from "./approval-event.ts";
import { draftedAmong, SharedDraft } from "./draft.ts";
import { halfDone } from "./half-done.ts";
import { forEachTenant } from "./tenants.ts";
import { fleetWarnings } from "./warnings.ts";
import { tenantsWhere } from "./where.ts";

export type FleetPlanRow = rows.FleetPlan;

/** What a fleet plan shows. Only what it says of approval ever changes. */
export type FleetPlanBody = Omit<
  FleetPlan,
  "id" | "author" | "createdAt" | "rolloutId" | "approval" | "unapproved" | "warnings"
> & {
  /** Plans of 0.1.0 have none. */
  warnings?: Warning[];
  needsApproval: boolean;
  /** The tenants that require one. Plans of 0.1.0 do not say. */
  toApprove?: string[];
};

export interface Drafted {
  /** The saved version when the plan was made. */
  etag: string | null;
  /** What would take its place. */
  revision: string;
  /** The same patch over other revisions, for tenants that an earlier rollout has moved. */
  variants?: string[];
}

export interface FleetBasis {
  format: 1;
  drafted: Record<string, Drafted>;
  /** Tenants whose plans have deferred steps, with what they wait for. */
  pending: Record<string, string>;
}

/** Small enough that the embedded database, which runs one statement at a time, keeps nobody waiting. */
const STORING = { most: 50, gapMs: 50 };

interface Planned {
  id: string;
  summary: Summary;
  likeness: Likeness;
  needsApproval: boolean;
  pending?: string;
  blueprints: string[];
  warnings: Warning[];
}

/** Makes and stores one plan for each tenant, and the fleet plan that groups them. */
export async function makeFleetPlan(
  services: Services,
  actor: Actor,
  request: FleetPlanRequest,
): Promise<FleetPlanRow> {
  const { db } = services.platform;
  const tenantIds = await tenantsWhere(services, actor, request.where);
  const saved = await services.states.shared.heads();
  const { body: settings } = await readSettings(db);
  if (request.base) checkBase(request.base, draftedAmong(saved, settings, request.draft));
  const draft = await SharedDraft.read(request.draft, settings);
  const revisions = new Revisions(services);
  const drafted: FleetBasis["drafted"] = {};
  for (const [name, source] of draft.blueprints) {
    drafted[`blueprint/${name}`] = {
      etag: saved.get(`blueprint/${name}`) ?? null,
      revision: await revisions.idOf(source, source),
    };
  }
  const patchedSettings = (followed: Settings) => {
    const body = draft.settingsOver(followed);
    return revisions.idOf(body, { body, yaml: null });
  };
  async function settingsFor(patched: Drafted, followed: Settings): Promise<string> {
    const revision = await patchedSettings(followed);
    if (revision !== patched.revision) patched.variants = [...new Set(patched.variants).add(revision)];
    return revision;
  }
  if (draft.patch) {
    const patched = { etag: saved.get(SETTINGS) ?? null, revision: await patchedSettings(settings) };
    drafted[SETTINGS] = patched;
    // A tenant outside `where` may have this patch already, over an earlier draft.
    for (const { revisionId } of await db.pin.groupBy({ by: ["revisionId"], where: { document: SETTINGS } }))
      await settingsFor(patched, asSettings(await services.states.shared.revision(revisionId)));
  }
  const unfinished = await halfDone(db, Object.keys(drafted));

  async function purposeFor({ id, documents }: TenantState): Promise<Purpose> {
    if (draft.isEmpty) return APPLY_SAVED;
    const moves = documents.tenant.blueprints.flatMap((name) => {
      const revision = drafted[`blueprint/${name}`]?.revision;
      return revision ? [[`blueprint/${name}`, revision]] : [];
    });
    const patched = drafted[SETTINGS];
    if (patched) moves.push([SETTINGS, await settingsFor(patched, documents.settings)]);
    const revisions = moves.length > 0 ? Object.fromEntries(moves) : undefined;
    return { type: "rollout", revisions, earlier: unfinished.get(id) };
  }

  const id = randomUUID();
  const asker = { actor, ref: request.ref, fleetPlan: { id, heldSnapshots: await heldSnapshots(db) } };
  let unstored = tenantIds.length;
  const store = batched(
    (plans: PlanRow[]) => {
      unstored -= plans.length;
      return storePlans(db, plans).then(() => []);
    },
    { ...STORING, callers: () => unstored },
  );
  const stored: Promise<unknown>[] = [];
  const planned = await forEachTenant(services, tenantIds, async (state): Promise<Planned> => {
    const plan = await planOrBlock(services, state, await purposeFor(state), asker);
    const storing = store(await toRow(plan));
    stored.push(storing);
    // Waiting for the larger ones keeps a slow database from piling plans up in memory.
    await (plan.verdict === "empty" ? void storing.catch(() => undefined) : storing);
    const { summary, changes, blockers, steps, warnings } = plan;
    return {
      id: plan.id,
      summary,
      likeness: likenessOf(
        state.slug,
        state.documents.tenant.name ?? state.slug,
        plan.verdict as PlanStatus,
        changes,
        blockers,
      ),
      needsApproval: plan.verdict !== "blocked" && needsApproval(state.documents, plan),
      pending: steps.find(({ deferred }) => deferred)?.deferred,
      blueprints: state.documents.tenant.blueprints,
      warnings,
    };
  });
  await Promise.all(stored);

  const pending = Object.fromEntries(
    planned.flatMap(({ likeness, pending }) => (pending ? [[likeness.slug, pending]] : [])),
  );
  const basis: FleetBasis = { format: 1, drafted, pending };
  const body = bodyOf(planned, request);
  const data = {
    id,
    author: stringifyJson(actor),
    body: stringifyJson(body),
    basis: stringifyJson(basis),
  };
  const row = { ...data, approvedBy: null, approvedAt: null, createdAt: new Date() };
  await db.$transaction(async (tx) => {
    await tx.fleetPlan.createMany({ data: row });
    if (body.needsApproval)
      await audit.record(tx, approvalEvent(actor, "await-approval", id, body.plans, body.toApprove));
  });
  return row;
}

/** A tenant that cannot even be resolved is blocked; it does not hold up the others. */
async function planOrBlock(
  services: Services,
  state: TenantState,
  purpose: Purpose,
  asker: Asker,
): Promise<RunnablePlan> {
  try {
    return await makePlan(services, state, purpose, asker);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const bare = {
      ...state,
      documents: { ...state.documents, manifests: new Map(), blueprints: new Map() },
      records: new Map(),
    };
    const blockers = [{ code: "limit" as const, detail: error.message }];
    const result = { summary: emptySummary(), changes: [], blockers, warnings: [], steps: [] };
    return newPlan(await prepare(services, bare, APPLY_SAVED), APPLY_SAVED, result, asker);
  }
}

function bodyOf(planned: Planned[], { where, draft, ref }: FleetPlanRequest): FleetPlanBody {
  const summary = emptySummary();
  const tenants = { total: planned.length, empty: 0, ready: 0, blocked: 0 };
  for (const each of planned) {
    for (const key of Object.keys(summary) as (keyof Summary)[]) summary[key] += each.summary[key];
    tenants[each.likeness.status as "empty" | "ready" | "blocked"]++;
  }
  return {
    status: tenants.ready > 0 ? "ready" : tenants.blocked > 0 ? "blocked" : "empty",
    summary,
    tenants,
    where: where ?? null,
    ref: ref ?? null,
    draft,
    warnings: fleetWarnings(planned, draft),
    groups: groupTenants(planned.map(({ likeness }) => likeness)),
    plans: Object.fromEntries(planned.map(({ id, likeness }) => [likeness.slug, id])),
    needsApproval: planned.some((each) => each.needsApproval),
    toApprove: planned.flatMap((each) => (each.needsApproval ? each.likeness.slug : [])),
  };
}

/** Stores each drafted version once. */
class Revisions {
  readonly #ids = new Map<object, Promise<string>>();

  constructor(private readonly services: Services) {}

  idOf(identity: object, { body, yaml }: { body: object; yaml: string | null }): Promise<string> {
    let id = this.#ids.get(identity);
    if (!id) {
      const data = { id: `r${etagOf([body, yaml]).replace(/\W/g, "")}`, body: stringifyJson(body), yaml };
      id = this.services.platform.db.revision.createMany({ data, skipDuplicates: true }).then(() => data.id);
      this.#ids.set(identity, id);
    }
    return id;
  }
}
