import { type Action, type PlanResult, type Step, stringifyJson } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import type { Actor } from "../access/index.ts";
import { arrayOf, type rows, type Tx } from "../platform/index.ts";
import { thenPause } from "../platform/pauses.ts";
import type { Made } from "./make.ts";
import { isShort, pack, packShort, unpackAhead, unpackLong, unpackShort } from "./packing.ts";

export type PlanRow = rows.Plan;
/** A change's address and action, and the index of the step that carries it out. */
export type OutlineEntry = [address: string, action: Action, step: number];
export type Review = Pick<PlanResult, "changes" | "blockers" | "warnings">;

// Most of a fleet's tenants have one and the same review.
const packedReviews = new LRUCache<string, PlanRow["review"]>({
  maxSize: 2 ** 20,
  sizeCalculation: (_, text) => text.length,
  memoMethod: packShort,
});
const openedReviews = new LRUCache<string, Review>({
  maxSize: 2 ** 15,
  sizeCalculation: (_, bytes) => bytes.length,
  memoMethod: (bytes) => unpackShort(Buffer.from(bytes, "latin1")),
});

const packReview = ({ changes, blockers, warnings }: Record<keyof Review, string>) =>
  packedReviews.memo(`{"changes":${changes},"blockers":${blockers},"warnings":${warnings}}`);
export const NO_REVIEW = packReview({ changes: "[]", blockers: "[]", warnings: "[]" });
const NO_STEPS = packShort("[]");

/** It is shared between callers, so nobody changes it. */
export const reviewIn = ({ review }: { review: Uint8Array }): Review =>
  isShort(review) ? openedReviews.memo(Buffer.from(review).toString("latin1")) : unpackLong<Review>(review);
export const stepsIn = ({ steps }: { steps: Uint8Array }): Step[] =>
  isShort(steps) ? unpackShort(steps) : unpackLong<{ steps: Step[] }>(steps).steps;

/** Call it on a row that has just been read. For a long plan, `reviewIn` and `stepsIn` then hold nobody up. */
export async function openAhead({ review, steps }: { review: Uint8Array; steps?: Uint8Array }): Promise<void> {
  await unpackAhead(review);
  await unpackAhead(steps);
}

export async function toRow(
  { id, prepared, result }: Made,
  author: Actor,
  ref: string | undefined,
  fleetPlanId?: string,
): Promise<PlanRow> {
  const { changes, blockers, warnings, steps, summary } = result;
  const outline = steps.flatMap((step, index) =>
    step.changes.map((change) => [changes[change]?.address, changes[change]?.action, index]),
  );
  return {
    id,
    tenantId: prepared.state.id,
    verdict: blockers.length > 0 ? "blocked" : changes.length > 0 ? "ready" : "empty",
    mode: prepared.basis.order.mode ?? "apply",
    ref: ref ?? null,
    author: stringifyJson(author),
    summary: stringifyJson(summary),
    hasHazards: changes.some(({ hazards }) => hazards.length > 0),
    review: await pack({ changes, blockers, warnings }, packReview),
    outline: stringifyJson(outline),
    basis: await thenPause(() => stringifyJson(prepared.basis)),
    // Nothing of a blocked plan is ever sent.
    steps:
      blockers.length === 0 && steps.length > 0 ? await pack({ steps }, (texts) => packShort(texts.steps)) : NO_STEPS,
    approvedBy: null,
    approvedAt: null,
    approvedErasure: false,
    runId: null,
    fleetPlanId: fleetPlanId ?? null,
    createdAt: new Date(),
  };
}

/** One statement for any number of plans. */
export async function storePlans(tx: Tx, plans: PlanRow[]): Promise<void> {
  const column = <K extends keyof PlanRow>(key: K) => plans.map((row) => row[key]);
  await tx.$executeRaw`
    INSERT INTO plans (id, tenant_id, verdict, mode, ref, author, summary, has_hazards, review, outline, basis, steps, run_id, fleet_plan_id, created_at)
    SELECT given.* FROM unnest(
      ${column("id")}::uuid[], ${column("tenantId")}::uuid[], ${column("verdict")}::text[], ${column("mode")}::text[],
      ${column("ref")}::text[], ${column("author")}::text[], ${column("summary")}::text[], ${column("hasHazards")}::boolean[],
      ${arrayOf("bytea", column("review"))}, ${arrayOf("text", column("outline"))},
      ${arrayOf("text", column("basis"))}, ${arrayOf("bytea", column("steps"))},
      ${column("runId")}::uuid[], ${column("fleetPlanId")}::uuid[], ${plans.map((row) => row.createdAt.toISOString())}::timestamptz[]
    ) AS given (id, tenant_id) WHERE EXISTS (SELECT FROM tenants WHERE tenants.id = given.tenant_id)`;
}
