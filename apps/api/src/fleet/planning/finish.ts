import { ACTIONS, type DocumentChange, emptySummary, Grouping, parseJson, stringifyJson } from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { SETTINGS } from "../../documents/revisions/index.ts";
import { pack, unpack } from "../../plans/index.ts";
import type { Platform } from "../../platform/index.ts";
import { approvalEvent } from "../approval-event.ts";
import { announce } from "../awaiting.ts";
import { packWork, workOf } from "../folder/work.ts";
import { type Arrival, bodyColumns, type FleetPlanBody, type PendingTenants } from "../plan.ts";
import { fleetWarnings } from "../warnings.ts";
import { hasDetails, type PartDetails, type PartOutcomes, type TenantOutcome } from "./parts.ts";

/** Puts the parts together, if all are stored. Gives whether the plan has ended. Several replicas may try at once. */
export async function finishFleetPlan(platform: Platform, id: string): Promise<boolean> {
  const { db, background } = platform;
  const planning = { id, unfinished: "planning" };
  if (await db.fleetPlanPart.findFirst({ where: { fleetPlanId: id, outcomes: null }, select: { index: true } }))
    return false;
  const row = await db.fleetPlan.findFirst({
    where: planning,
    include: { parts: { select: { outcomes: true }, orderBy: { index: "asc" } } },
  });
  if (!row) return true;
  const [parts, variants] = [[] as TenantOutcome[][], new Set<string>()];
  for (const part of row.parts) {
    await background.turn();
    const stored = await unpack<PartOutcomes>(part.outcomes ?? new Uint8Array());
    parts.push(stored.outcomes ?? []);
    for (const variant of stored.variants ?? []) variants.add(variant);
  }

  const begun = parseJson<FleetPlanBody>(row.body);
  const planned = parts.flat();
  const [grouping, arrivals] = [new Grouping(planned), [] as Arrival[]];
  // The tenants' changes are too many to hold at once.
  for (const [index, outcomes] of parts.entries()) {
    const hasMore = begun.newTenants?.length || hasDetails(outcomes);
    const where = { fleetPlanId: id, index };
    const part = hasMore ? await db.fleetPlanPart.findFirst({ where, select: { details: true } }) : undefined;
    if (part === null) return true;
    await background.turn();
    const stored = await unpack<PartDetails>(part?.details ?? new Uint8Array());
    for (const [at, outcome] of outcomes.entries()) grouping.add(outcome, stored.details?.[at]);
    arrivals.push(...(stored.arrivals ?? []));
  }

  const body = { ...begun, ...totalsOf(planned, begun), warnings: fleetWarnings(planned, begun) };
  const pending = Object.fromEntries(planned.flatMap(({ slug, pending }) => (pending ? [[slug, pending]] : [])));
  const folder = arrivals.length > 0 && (await workOf(db, row));
  const work = folder && (await packWork({ ...folder, arrivals }));
  const data = {
    ...bodyColumns(body),
    groups: await pack({ groups: grouping.groups() }),
    unfinished: null,
    pendingTenants: stringifyJson({ format: 2, pending } satisfies PendingTenants),
  };
  await db.$transaction(async (tx) => {
    if ((await tx.fleetPlan.updateMany({ where: planning, data })).count === 0) return;
    await tx.fleetPlanPart.deleteMany({ where: { fleetPlanId: id } });
    if (work) await tx.folderPlan.updateMany({ where: { fleetPlanId: id }, data: { work } });
    const settings = { fleetPlanId: id, document: SETTINGS };
    if (variants.size > 0) await tx.draftedRevision.updateMany({ where: settings, data: { variants: [...variants] } });
    if (body.needsApproval)
      await audit(tx, approvalEvent(parseJson<Actor>(row.author), "await-approval", id, body.plans, body.toApprove));
  });
  announce(platform, id);
  return true;
}

function totalsOf(planned: TenantOutcome[], body: FleetPlanBody) {
  const summary = emptySummary();
  const tenants = { total: planned.length, empty: 0, ready: 0, blocked: 0 };
  for (const each of planned) {
    for (const key of [...ACTIONS, "unchanged"] as const) summary[key] += each.summary[key];
    tenants[each.status as "empty" | "ready" | "blocked"]++;
  }
  const blocked = new Set(planned.flatMap(({ slug, status }) => (status === "blocked" ? slug : [])));
  // A policy is saved when the rollout starts, and any other shared document only once every tenant has it.
  const canBeSaved = ({ tenant, document }: DocumentChange) =>
    tenant
      ? !blocked.has(tenant)
      : blocked.size === 0 || (document.startsWith("policy/") && blocked.size < planned.length);
  const toApprove = planned.flatMap(({ slug, needsApproval }) => (needsApproval ? slug : []));
  return {
    status: tenants.ready > 0 || body.documents?.some(canBeSaved) ? "ready" : tenants.blocked > 0 ? "blocked" : "empty",
    summary,
    tenants,
    plans: Object.fromEntries(planned.map(({ slug, planId }) => [slug, planId])),
    needsApproval: toApprove.length > 0,
    toApprove,
  } satisfies Partial<FleetPlanBody>;
}
