import { randomUUID } from "node:crypto";
import { type PlanRequest, parseJson, stringifyJson } from "@headgate/shared";
import { type Actor, audit, authorize, authorizeDocument, beyondManifests, Refusal } from "../access/index.ts";
import { etagOf, invalidAt } from "../http/index.ts";
import {
  authorizeDraft,
  authorizeReach,
  findPlan,
  type OutlineEntry,
  type PlanRow,
  prepare,
  purposeOf,
  refusalOf,
  refuseUnfinished,
  rulesOf,
  staleReason,
  stateOfRow,
  viewOf,
} from "../plans/index.ts";
import { lockName, type Tx, thenPause } from "../platform/index.ts";
import type { Services } from "../state/index.ts";
import { appliedEvent } from "./admit.ts";
import { misspeltCodes, type RunOptions } from "./options.ts";
import type { RunWorker } from "./worker.ts";

export interface RunRequest {
  services: Services;
  worker: RunWorker;
  actor: Actor;
  options: RunOptions;
  idempotencyKey?: string;
}

export interface QueuedRun {
  runId: string;
  slug: string;
}

export function newRun(
  tenantId: string,
  actor: Actor,
  options: RunOptions,
  plan?: Pick<PlanRow, "id" | "ref" | "outline">,
) {
  return {
    id: randomUUID(),
    tenantId,
    planId: plan?.id,
    status: "queued",
    author: stringifyJson(actor),
    ref: plan?.ref ?? options.request?.ref,
    options: stringifyJson(options),
    skipsDeferred: options.timeoutMs === 0,
    total: plan ? parseJson<OutlineEntry[]>(plan.outline).length : 0,
  };
}

export function authorizeOptions(actor: Actor, slug: string | undefined, { snapshot }: RunOptions): void {
  if (!snapshot) authorize(actor, "admin", slug, { action: "Skipping snapshots", ownManifests: true });
}

/** A token for some manifests cancels its own runs, and those that change nothing but what its manifests own. */
export async function authorizeCancel(tx: Tx, actor: Actor, slug: string, runId: string): Promise<void> {
  if (!actor.manifests) return;
  const { author, planId } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { author: true, planId: true },
  });
  if (parseJson<Actor>(author).tokenId === actor.tokenId) return;
  const changes = planId ? (await findPlan(tx, actor, planId)).changes : [];
  if (changes.length === 0) throw beyondManifests(actor, slug, "This run is someone else's.");
  for (const { address, document } of changes)
    authorizeDocument(actor, slug, document, `This run changes ${address}, which`);
}

/** The run that an earlier request with the same `Idempotency-Key` made. */
async function repeated(
  tx: Tx,
  tenantId: string,
  idempotencyKey: string | undefined,
  digest: string,
): Promise<string | undefined> {
  if (idempotencyKey === undefined) return undefined;
  await lockName(tx, `idempotency/${tenantId}/${idempotencyKey}`);
  const run = await tx.run.findFirst({
    where: { tenantId, idempotencyKey },
    select: { id: true, requestDigest: true },
  });
  if (!run || run.requestDigest === digest) return run?.id;
  throw invalidAt(
    "/idempotency-key",
    `This key was used for another request, which made run ${run.id}. Use a new key.`,
    "headers",
  );
}

/** Queues a stored plan's one run, or gives the run that it already has. Throws 409 if it may not be applied. */
export async function applyPlan(
  { services, worker, actor, options, idempotencyKey }: RunRequest,
  planId: string,
): Promise<QueuedRun> {
  const { db } = services.platform;
  const stored = await findPlan(db, actor, planId, "operator");
  const state = await stateOfRow(services, stored);
  const { slug } = state;
  const requestDigest = etagOf([planId, options]);
  const earlier = (await repeated(db, stored.tenantId, idempotencyKey, requestDigest)) ?? stored.runId;
  if (earlier) return { runId: earlier, slug };

  authorizeOptions(actor, slug, options);
  await refuseUnfinished(db, stored);
  if (rulesOf(stored.purpose).onlyInRollout) {
    const detail = `This plan is a part of a folder's. An admin for all tenants can apply that: headgate fleet apply ${stored.fleetPlanId}`;
    throw new Refusal(409, "plan-blocked", detail, slug);
  }
  const refusal = refusalOf(state, stored, { ...options, actor, bareCodes: true });
  const reason = refusal?.code === "plan-blocked" ? undefined : await staleReason(services, state, stored);
  if (!reason) await authorizeReach(services, actor, state, stored);
  if (refusal || reason) {
    // Its own run, started by a request that overtook this one, may be what has changed the records.
    const { runId } = await findPlan(db, actor, planId);
    if (runId) return { runId, slug };
    const plan = await viewOf(services, actor, state, stored);
    if (reason || !refusal) throw new Refusal(409, "plan-stale", `${reason} Plan again.`, slug, { plan });
    throw new Refusal(409, refusal.code, refusal.detail + misspeltCodes(options.acknowledge), slug, { plan });
  }

  const run = { ...newRun(stored.tenantId, actor, options, stored), idempotencyKey, requestDigest };
  const runId = await db.$transaction(async (tx) => {
    const rival = await repeated(tx, stored.tenantId, idempotencyKey, requestDigest);
    if (rival) return rival;
    const { count } = await tx.plan.updateMany({ where: { id: planId, runId: null }, data: { runId: run.id } });
    if (count === 0) return (await findPlan(tx, actor, planId)).runId ?? run.id;
    await tx.run.createMany({ data: run });
    await audit(tx, appliedEvent(actor, slug, stored, run.id, options));
    await worker.enqueue(stored.tenantId, tx);
    return run.id;
  });
  return { runId, slug };
}

/** Queues a run that makes its own plan when the tenant's turn comes. A draft with faults is refused now. */
export async function planAndApply(start: RunRequest, slug: string, request: PlanRequest): Promise<QueuedRun> {
  const { services, worker, actor, idempotencyKey } = start;
  const options = { ...start.options, request };
  const state = await services.stateOf(actor, slug);
  const purpose = await purposeOf(services, state, request);
  authorizeOptions(actor, slug, options);
  authorizeDraft(actor, state, rulesOf(purpose).draft);
  await prepare(services, state, purpose);

  const requestDigest = await thenPause(() => etagOf(options));
  const run = { ...(await thenPause(() => newRun(state.id, actor, options))), idempotencyKey, requestDigest };
  const runId = await services.platform.db.$transaction(async (tx) => {
    const earlier = await repeated(tx, state.id, idempotencyKey, requestDigest);
    if (earlier) return earlier;
    await tx.run.createMany({ data: run });
    await worker.enqueue(state.id, tx);
    return run.id;
  });
  return { runId, slug };
}
