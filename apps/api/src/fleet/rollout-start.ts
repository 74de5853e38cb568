import { randomUUID } from "node:crypto";
import {
  adviceAfterSave,
  byPath,
  compareText,
  fillPlaceholders,
  inParts,
  listSome,
  parseJson,
  type RolloutRequest,
  stringifyJson,
  unacknowledged,
} from "@headgate/shared";
import { type Actor, audit, Refusal } from "../access/index.ts";
import { PolicyDraft } from "../documents/policies/index.ts";
import { invalidAt } from "../http/index.ts";
import { openPlan, refusalOf, rulesOf, type StoredPlan, staleFleetReason, unfinishedProblem } from "../plans/index.ts";
import { type Db, lockName, parseStored, type Tx } from "../platform/index.ts";
import { optionsOf, type RunOptions } from "../runs/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { approvalEvent } from "./approval-event.ts";
import { arrivingPlans, beginFolder, isOvertaken, OVERTAKEN, obstacleIn, workOf } from "./folder/work.ts";
import { ownersFirst, ownersIn } from "./owners-first.ts";
import { partSize } from "./part-size.ts";
import { bodyColumns, type FleetPlanBody, type PendingTenants, type StoredFleetPlan } from "./plan.ts";
import { fleetPlanView } from "./plan-view.ts";

export interface RolloutOptions {
  format: 1;
  run: RunOptions;
  /** Slugs. */
  waves: string[][];
  /** By slug, with the reason. */
  skipped: Record<string, string>;
  /** Tenants with nothing to change and no revision to move to. */
  untouched: string[];
  /** How many tenants of a large wave make one job. Rollouts of 0.1.0 share no wave. */
  partSize?: number;
}

/** Plans that are held in memory at once, with their tenants. */
const JUDGED_AT_ONCE = 200;

export function acknowledgementsFor({ acknowledge }: RunOptions, { slug, documents }: TenantState): string[] {
  return fillPlaceholders(acknowledge, slug, documents.tenant.name ?? slug);
}

/** Cuts the tenants that change into waves. Those that only move to the new revision go with the last. */
export function intoWaves(changing: string[], moving: string[], percentages: number[] = []): string[][] {
  const backwards = percentages.findIndex((share, index) => share <= (percentages[index - 1] ?? 0));
  if (backwards >= 0)
    throw invalidAt(
      `/waves/${backwards}`,
      "Waves are cumulative, so each is larger than the one before: [5, 50, 100].",
    );
  const ends = [...percentages, 100].map((share) => Math.ceil((changing.length * share) / 100));
  const waves = ends.map((end, index) => changing.slice(ends[index - 1] ?? 0, end)).filter((wave) => wave.length > 0);
  return moving.length > 0 ? [...waves.slice(0, -1), [...(waves.at(-1) ?? []), ...moving]] : waves;
}

/** Gives the id of the fleet plan's one rollout, made now if it has none. Throws 409 if it may not be applied. */
export async function startRollout(
  services: Services,
  actor: Actor,
  fleetPlan: StoredFleetPlan,
  request: RolloutRequest,
  enqueue: (id: string, tx: Tx) => Promise<void>,
): Promise<string> {
  if (fleetPlan.rollout) return fleetPlan.rollout.id;
  if (fleetPlan.unfinished) throw unfinishedProblem(fleetPlan.id, fleetPlan.unfinished);
  const { db } = services.platform;
  const refuse = async (code: string, detail: string) =>
    new Refusal(409, code, detail, undefined, { plan: await fleetPlanView(services, actor, fleetPlan) });
  const body = parseJson<FleetPlanBody>(fleetPlan.body);
  const { tenants, draft, draftedPolicies = [] } = body;
  if (tenants.blocked > 0 && tenants.blocked === tenants.total)
    throw await refuse("plan-blocked", "Every tenant's plan is blocked.");
  const reason = await staleFleetReason(services, [...fleetPlan.drafted, ...draftedPolicies]);
  if (reason) throw await refuse("plan-stale", `${reason} ${adviceAfterSave(body)}`);

  const folder = await workOf(db, fleetPlan);
  if (folder && (await isOvertaken(db, fleetPlan))) throw await refuse("plan-stale", OVERTAKEN);
  const obstacle = folder && (await obstacleIn(db, body));
  if (obstacle) throw await refuse(obstacle.code, obstacle.detail);

  const run = optionsOf(request);
  const planned = { ...parseStored<PendingTenants>("fleet plan", fleetPlan.pendingTenants), plans: body.plans };
  const arriving = await arrivingPlans(services, fleetPlan, folder);
  const { changing, moving, refusals, owners, ...rest } = await sortTenants(services, actor, planned, run, arriving);
  const saved = body.documents?.filter(({ tenant }) => !tenant || !Object.hasOwn(rest.skipped, tenant));
  const open = unacknowledged(byPath(saved), run.acknowledge, { bareCodes: true });
  if (open.length > 0)
    throw await refuse(
      "hazards-unacknowledged",
      `The plan has hazards. Read them, then acknowledge ${listSome(open, 10)}.`,
    );
  const code = ["hazards-unacknowledged", "approval-required"].find((each) =>
    refusals.some((refusal) => refusal.code === each),
  );
  const refused = refusals.filter((refusal) => refusal.code === code);
  const slugs = refused.map(({ slug }) => slug);
  if (code === "approval-required") await askForApproval(db, actor, fleetPlan, slugs);
  if (code) {
    const approve = `A second person must approve this fleet plan${run.snapshot ? "" : ', with "snapshot": false'}.`;
    const detail = code === "approval-required" ? approve : refused[0]?.detail;
    throw await refuse(code, `For ${listSome(slugs)}: ${detail}`);
  }

  const waves = ownersFirst(intoWaves(changing, moving, request.waves), owners);
  const options: RolloutOptions = { format: 1, run, waves, partSize: partSize(), ...rest };
  const saver = { ...actor, ref: body.ref };
  const savePolicies = await (await PolicyDraft.read(draft?.policies)).saver(saver, draftedPolicies);
  const begin = folder && (await beginFolder(services, saver, fleetPlan, folder, { ...body, skipped: rest.skipped }));
  return db.$transaction(async (tx) => {
    await lockName(tx, `rollout/${fleetPlan.id}`);
    const rival = await tx.rollout.findUnique({ where: { fleetPlanId: fleetPlan.id }, select: { id: true } });
    if (rival) return rival.id;
    // Runs go by the saved rules, so these are in force from the first wave on.
    await savePolicies(tx);
    await begin?.(tx);
    const id = randomUUID();
    await tx.rollout.createMany({
      data: {
        id,
        fleetPlanId: fleetPlan.id,
        status: "queued",
        author: stringifyJson(actor),
        options: stringifyJson(options),
      },
    });
    const after = {
      fleetPlanId: fleetPlan.id,
      // Tenants follow the draft from now on, also if it never becomes the saved document.
      draft,
      acknowledge: run.acknowledge,
      waves: options.waves.map((wave) => wave.length),
      skipped: Object.keys(rest.skipped),
    };
    await audit(tx, { actor, action: "rollout.start", target: `rollout/${id}`, after });
    await enqueue(id, tx);
    return id;
  });
}

/** Adds tenants that have begun to require approval since the plan was made, and tells their approvers. */
async function askForApproval(db: Db, actor: Actor, fleetPlan: StoredFleetPlan, slugs: string[]): Promise<void> {
  const body = parseJson<FleetPlanBody>(fleetPlan.body);
  const known = new Set(body.toApprove ?? (body.needsApproval ? slugs : []));
  const added = slugs.filter((slug) => !known.has(slug));
  if (added.length === 0) return;
  const { id } = fleetPlan;
  const data = bodyColumns({ ...body, needsApproval: true, toApprove: [...known, ...added] });
  Object.assign(fleetPlan, data);
  await db.$transaction(async (tx) => {
    await tx.fleetPlan.updateMany({ where: { id }, data });
    await audit(tx, approvalEvent(actor, "await-approval", id, body.plans, added));
  });
}

/** Plans without their steps, and with a review only where there is something in it to judge. */
export async function plansOf(tx: Tx, ids: string[]): Promise<StoredPlan[]> {
  const heads = await tx.plan.findMany({ where: { id: { in: ids } }, omit: { steps: true, review: true } });
  const risky = heads.flatMap(({ id, hasHazards, verdict }) => (hasHazards || verdict === "blocked" ? id : []));
  const select = { id: true, review: true };
  const judged = risky.length > 0 ? await tx.plan.findMany({ where: { id: { in: risky } }, select }) : [];
  const reviews = new Map(judged.map(({ id, review }) => [id, review]));
  return Promise.all(heads.map((head) => openPlan({ ...head, review: reviews.get(head.id) ?? new Uint8Array() })));
}

async function sortTenants(
  services: Services,
  actor: Actor,
  { plans: planIds, pending }: Pick<FleetPlanBody, "plans"> & PendingTenants,
  run: RunOptions,
  arriving: { plan: StoredPlan; state: TenantState }[],
) {
  async function* judged() {
    for (const ids of inParts(Object.values(planIds), JUDGED_AT_ONCE)) {
      await services.platform.background.turn();
      const plans = await plansOf(services.platform.db, ids);
      yield* await Promise.all(plans.map(async (plan) => ({ plan, state: await services.states.load(plan.tenantId) })));
    }
    yield* arriving;
  }
  const sorted = {
    changing: [] as string[],
    moving: [] as string[],
    untouched: [] as string[],
    skipped: {} as Record<string, string>,
    owners: new Map<string, string[]>(),
    refusals: [] as { slug: string; code: string; detail: string }[],
  };
  for await (const { plan, state } of judged()) {
    if (!state) continue;
    const { slug } = state;
    const { revisions, edits } = rulesOf(plan.purpose);
    const moves = revisions !== undefined || edits;
    if (plan.verdict === "blocked") sorted.skipped[slug] = plan.blockers[0]?.detail ?? "";
    else if (Object.hasOwn(pending, slug)) sorted.skipped[slug] = pending[slug] ?? "";
    else if (plan.verdict === "empty" && !moves) sorted.untouched.push(slug);
    else {
      const refusal =
        !plan.runId &&
        refusalOf(state, plan, {
          actor,
          acknowledge: acknowledgementsFor(run, state),
          bareCodes: true,
          snapshot: run.snapshot,
        });
      if (plan.mode === "recover") sorted.owners.set(slug, ownersIn(plan.outline));
      if (refusal) sorted.refusals.push({ slug, ...refusal });
      (plan.verdict === "empty" ? sorted.moving : sorted.changing).push(slug);
    }
  }
  for (const slugs of [sorted.changing, sorted.moving]) slugs.sort(compareText);
  return sorted;
}
