import { parseJson, WEBHOOK_EVENTS, type WebhookEvent, type WebhookPayload } from "@headgate/shared";
import type { Tx } from "../../platform/index.ts";

/** The audit log's actions that are events, and their names as such. */
const EVENTS = new Map<string, WebhookEvent>([
  ...WEBHOOK_EVENTS.map((event) => [event, event] as const),
  ["plan.await-approval", "approval.requested"],
  ["plan.approve", "approval.given"],
  ["fleet-plan.await-approval", "approval.requested"],
  ["fleet-plan.approve", "approval.given"],
]);

/** By the kind of an entry's target: the payload's member for its id, and its page in the console. */
const TARGETS = new Map([
  ["run", { member: "runId", page: "runs" }],
  ["plan", { member: "planId", page: "plans" }],
  ["fleet-plan", { member: "fleetPlanId", page: "fleet/plans" }],
  ["rollout", { member: "rolloutId", page: "rollouts" }],
]);

export interface AuditedEvent {
  payload: WebhookPayload;
  /** For an approval of the whole fleet: the same as each tenant's own, for webhooks that hear only of some. */
  parts: WebhookPayload[];
}

/** The payloads of those audit entries that are events. */
export async function eventsOf(tx: Tx, auditIds: bigint[], publicUrl: string | undefined): Promise<AuditedEvent[]> {
  const entries = await tx.auditEntry.findMany({
    where: { id: { in: auditIds }, action: { in: [...EVENTS.keys()] } },
    omit: { before: true, after: true },
    orderBy: { id: "asc" },
  });
  const events: AuditedEvent[] = [];
  for (const { id: auditId, at, action, actor, tenant, target, detail } of entries) {
    const [kind = "", id = ""] = target?.split("/") ?? [];
    const known = TARGETS.get(kind);
    const isHealth = action.startsWith("health.");
    const page = known ? `${known.page}/${id}` : `tenants/${tenant}${isHealth ? "/health" : ""}`;
    const url = publicUrl ? `${publicUrl}/${page}` : null;
    const more = action.startsWith("drift.")
      ? { addresses: (await afterOf(tx, auditId)).drifted ?? [] }
      : await (isHealth ? afterOf(tx, auditId) : aboutTarget(tx, kind, id));
    const data = { tenant, actor, detail, url, ...(known && { [known.member]: id }), ...more };
    const payload = { type: EVENTS.get(action) as WebhookEvent, timestamp: at.toISOString(), data };
    events.push({ payload, parts: kind === "fleet-plan" ? await partsOf(tx, auditId, payload, publicUrl) : [] });
  }
  return events;
}

/** What an audit entry holds as its `after`. */
async function afterOf(tx: Tx, id: bigint): Promise<{ plans?: Record<string, string>; drifted?: string[] }> {
  const { after } = await tx.auditEntry.findUniqueOrThrow({ where: { id }, select: { after: true } });
  return parseJson(after ?? "{}");
}

async function partsOf(tx: Tx, id: bigint, whole: WebhookPayload, publicUrl?: string): Promise<WebhookPayload[]> {
  const { plans = {} } = await afterOf(tx, id);
  return Object.entries(plans).map(([tenant, planId]) => ({
    ...whole,
    data: { ...whole.data, tenant, planId, url: publicUrl ? `${publicUrl}/plans/${planId}` : null },
  }));
}

async function aboutTarget(tx: Tx, kind: string, id: string) {
  if (kind === "plan") {
    const plan = await tx.plan.findUnique({ where: { id }, select: { ref: true } });
    return { ref: plan?.ref ?? undefined };
  }
  if (kind !== "run") return {};
  const run = await tx.run.findUnique({ where: { id }, select: { planId: true, rolloutId: true, ref: true } });
  return { planId: run?.planId ?? undefined, rolloutId: run?.rolloutId ?? undefined, ref: run?.ref ?? undefined };
}
