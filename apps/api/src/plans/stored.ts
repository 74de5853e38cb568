// A plan as the database keeps it, and as the API uses it. Each of the three forms below opens more of its row.
import { hash } from "node:crypto";
import {
  type Action,
  type Draft,
  type PlanResult,
  parseJson,
  type Step,
  type Summary,
  stringifyJson,
} from "@headgate/shared";
import { type Actor, authorize } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import { newerFormat } from "../platform/formats.ts";
import { arrayOf, type rows, type Tx } from "../platform/index.ts";
import { thenPause } from "../platform/pauses.ts";
import { pack, unpack } from "./packing.ts";
import { type Purpose, purposeInFormat1, rulesOf } from "./purposes/index.ts";
import type { Preconditions } from "./staleness/preconditions.ts";

export const PLAN_FORMAT = 2;

export type PlanRow = rows.Plan;
type HeadRow = Omit<PlanRow, "review" | "outline" | "steps">;
/** A change's address and action, and the index of the step that carries it out. */
export type OutlineEntry = [address: string, action: Action, step: number];
type Review = Pick<PlanResult, "changes" | "blockers" | "warnings">;

/** Enough to list a plan. */
export interface StoredHead extends Omit<HeadRow, "basis" | "draftDigest" | "shippedManifests" | "summary"> {
  format: number;
  purpose: Purpose;
  preconditions: Preconditions;
  /** Applying it changes a document, whether or not it changes a resource. */
  edits: boolean;
  summary: Summary;
}

/** Enough to show it, approve it and queue it. */
export interface StoredPlan extends StoredHead, Review {
  outline: string;
}

export interface RunnablePlan extends StoredPlan {
  steps: Step[];
}

/** The column `basis`. Format 1 has `order` in place of `purpose`. */
type BasisColumn = Preconditions & Pick<StoredHead, "format" | "edits"> & { purpose?: Purpose; order?: object };

/** It opens a plan in a newer format too, since one such must not hide a tenant's others. */
export async function openHead({ basis, summary, ...row }: HeadRow): Promise<StoredHead> {
  const { format, edits, purpose, order = {}, ...preconditions } = await thenPause(() => parseJson<BasisColumn>(basis));
  return {
    ...row,
    format,
    purpose: purpose ?? purposeInFormat1(order, row.fleetPlanId !== null),
    preconditions,
    edits,
    summary: parseJson<Summary>(summary),
  };
}

/** Throws `NewerFormat`. */
export async function openPlan({ review, outline, ...row }: Omit<PlanRow, "steps">): Promise<StoredPlan> {
  const head = await openHead(row);
  const newer = newerFormat("plan", head.format);
  if (newer) throw newer;
  return { ...head, outline, ...(await reviewIn({ review })) };
}

export async function openRunnable({ steps, ...row }: PlanRow): Promise<RunnablePlan> {
  return { ...(await openPlan(row)), steps: await stepsIn({ steps }) };
}

export async function reviewIn({ review }: { review: Uint8Array }): Promise<Review> {
  return { changes: [], blockers: [], warnings: [], ...(await unpack<Review>(review)) };
}

export async function stepsIn({ steps }: { steps: Uint8Array }): Promise<Step[]> {
  const lists = await unpack<{ steps: Step[] }>(steps);
  // Format 1 has a short list bare.
  return Array.isArray(lists) ? lists : (lists.steps ?? []);
}

/** Throws 404 if it is absent, or hidden from the actor. */
export async function findPlan(tx: Tx, actor: Actor, id: string, level: "viewer" | "operator" = "viewer") {
  const include = { tenant: { select: { slug: true } } };
  const row = await tx.plan.findUnique({ where: { id }, omit: { steps: true }, include });
  const absent = `There is no plan ${id}.`;
  if (!row) throw notFound(absent);
  authorize(actor, level, row.tenant.slug, { absent, ownManifests: true });
  return openPlan(row);
}

export const draftDigestOf = (draft: Draft) => hash("sha256", stringifyJson(draft));

export async function toRow(plan: RunnablePlan): Promise<PlanRow> {
  const { format, purpose, preconditions, edits, changes, blockers, warnings, ...row } = plan;
  const { draft, shippedManifests } = rulesOf(purpose);
  return {
    ...row,
    draftDigest: draft ? await thenPause(() => draftDigestOf(draft)) : null,
    shippedManifests: shippedManifests?.join(" ") ?? null,
    summary: stringifyJson(plan.summary),
    basis: await thenPause(() => stringifyJson({ format, purpose, edits, ...preconditions })),
    review: await pack({ changes, blockers, warnings }),
    // Nothing of a blocked plan is ever sent.
    steps: await pack({ steps: blockers.length === 0 ? plan.steps : [] }),
  };
}

/** One statement for any number of plans. */
export async function storePlans(tx: Tx, plans: PlanRow[]): Promise<void> {
  const column = <K extends keyof PlanRow>(key: K) => plans.map((row) => row[key]);
  await tx.$executeRaw`
    INSERT INTO plans (id, tenant_id, verdict, mode, ref, author, summary, has_hazards, review, outline, basis, steps, run_id, fleet_plan_id, created_at, draft_digest, shipped_manifests)
    SELECT given.* FROM unnest(
      ${column("id")}::uuid[], ${column("tenantId")}::uuid[], ${column("verdict")}::text[], ${column("mode")}::text[],
      ${column("ref")}::text[], ${column("author")}::text[], ${column("summary")}::text[], ${column("hasHazards")}::boolean[],
      ${arrayOf("bytea", column("review"))}, ${arrayOf("text", column("outline"))},
      ${arrayOf("text", column("basis"))}, ${arrayOf("bytea", column("steps"))},
      ${column("runId")}::uuid[], ${column("fleetPlanId")}::uuid[], ${plans.map((row) => row.createdAt.toISOString())}::timestamptz[],
      ${column("draftDigest")}::text[], ${column("shippedManifests")}::text[]
    ) AS given (id, tenant_id) WHERE EXISTS (SELECT FROM tenants WHERE tenants.id = given.tenant_id)`;
}
