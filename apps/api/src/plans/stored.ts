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
import { newerFormat, Prisma, type rows, selectRows, type Tx, thenPause } from "../platform/index.ts";
import { pack, unpack } from "./packing.ts";
import { type Purpose, purposeInFormat1, rulesOf } from "./purposes/index.ts";
import type { Preconditions } from "./staleness/preconditions.ts";

export const PLAN_FORMAT = 3;

export type PlanRow = rows.Plan;
type HeadRow = Omit<PlanRow, "review" | "outline" | "steps">;
/** A change's address and action, and the index of the step that carries it out. */
export type OutlineEntry = [address: string, action: Action, step: number];
type Review = Pick<PlanResult, "changes" | "blockers" | "warnings">;

/** Enough to list a plan. */
export interface StoredPlanHead
  extends Omit<HeadRow, "purposeAndPreconditions" | "draftDigest" | "shippedManifests" | "summary"> {
  format: number;
  purpose: Purpose;
  preconditions: Preconditions;
  /** Applying it changes a document, whether or not it changes a resource. */
  edits: boolean;
  summary: Summary;
}

/** Enough to show it, approve it and queue it. */
export interface StoredPlan extends StoredPlanHead, Review {
  outline: string;
}

export interface RunnablePlan extends StoredPlan {
  steps: Step[];
}

/** Format 1 has `order` in place of `purpose`. */
type PurposeAndPreconditions = Preconditions &
  Pick<StoredPlanHead, "format" | "edits"> & { purpose?: Purpose; order?: object };

/** It opens a plan in a newer format too, since one such must not hide a tenant's others. */
export async function openHead({ purposeAndPreconditions, summary, ...row }: HeadRow): Promise<StoredPlanHead> {
  const {
    format,
    edits,
    purpose,
    order = {},
    ...preconditions
  } = await thenPause(() => parseJson<PurposeAndPreconditions>(purposeAndPreconditions));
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
    purposeAndPreconditions: await thenPause(() => stringifyJson({ format, purpose, edits, ...preconditions })),
    review: await pack({ changes, blockers, warnings }),
    // Nothing of a blocked plan is ever sent.
    steps: await pack({ steps: blockers.length === 0 ? plan.steps : [] }),
  };
}

const COLUMN_TYPES = {
  id: "uuid",
  tenantId: "uuid",
  verdict: "text",
  mode: "text",
  ref: "text",
  author: "text",
  summary: "text",
  hasHazards: "boolean",
  review: "bytea",
  outline: "text",
  purposeAndPreconditions: "text",
  draftDigest: "text",
  shippedManifests: "text",
  steps: "bytea",
  runId: "uuid",
  fleetPlanId: "uuid",
  createdAt: "timestamptz",
};
const COLUMNS = Prisma.raw(Object.keys(COLUMN_TYPES).join().replace(/[A-Z]/g, "_$&"));

/** One statement for any number of plans. */
export async function storePlans(tx: Tx, plans: PlanRow[]): Promise<void> {
  const given = plans.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  const rows = selectRows(
    Object.entries(COLUMN_TYPES).map(([key, type]) => [type, given.map((row) => row[key as keyof PlanRow])]),
  );
  await tx.$executeRaw`
    INSERT INTO plans (${COLUMNS}) SELECT * FROM (${rows}) AS given (${COLUMNS})
    WHERE EXISTS (SELECT FROM tenants WHERE tenants.id = given.tenant_id)`;
}
