import { type FleetPlan, listSome, parseJson } from "@headgate/shared";
import { type Actor, canSee, Refusal } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import { staleFleetReason } from "../plans/index.ts";
import { type Db, parseStored } from "../platform/index.ts";
import type { Services } from "../state/index.ts";
import { isOvertaken } from "./folder/work.ts";
import type { FleetPlanBody, PendingTenants, StoredFleetPlan } from "./plan.ts";

export const withDraftAndRollout = { drafted: true, rollout: { select: { id: true } } };

/** A fleet plan names all its tenants, so only someone who may see each of them may see it. */
export async function seesAll(
  db: Db,
  actor: Actor,
  row: Pick<StoredFleetPlan, "author" | "body" | "createdAt">,
): Promise<boolean> {
  if (actor.tenants === null) return true;
  const { plans, documents } = parseJson<FleetPlanBody>(row.body);
  // A folder's plan names other tenants too, among its orphans.
  if (documents) return false;
  const slugs = Object.keys(plans);
  if (slugs.length === 0) return isAuthor(actor, row);
  if (!slugs.every((slug) => canSee(actor, slug))) return false;
  // An earlier tenant with the same slug was another tenant.
  return (
    (await db.tenant.count({ where: { slug: { in: slugs }, createdAt: { lte: row.createdAt } } })) === slugs.length
  );
}

function isAuthor({ person, tokenId }: Actor, row: Pick<StoredFleetPlan, "author">): boolean {
  const author = parseJson<Actor>(row.author);
  return author.person === person && author.tokenId === tokenId;
}

/** Throws 404, or `NewerFormat`. */
export async function findFleetPlan(
  { platform: { db } }: Services,
  actor: Actor,
  id: string,
): Promise<StoredFleetPlan> {
  const row = await db.fleetPlan.findUnique({ where: { id }, include: withDraftAndRollout });
  const absent = `There is no fleet plan ${id}.`;
  if (!row) throw notFound(absent);
  if (!(await seesAll(db, actor, row))) throw new Refusal(404, "not-found", absent);
  parseStored<PendingTenants>("fleet plan", row.pendingTenants);
  return row;
}

export async function fleetPlanView(services: Services, reader: Actor, row: StoredFleetPlan): Promise<FleetPlan> {
  const stored = parseJson<FleetPlanBody>(row.body);
  const { needsApproval: _, toApprove: __, draftedPolicies = [], status, ...body } = stored;
  // Another author's `where` may name tenants that this reader may not see, so it is shown as a list of slugs.
  const hidesWhere = reader.tenants !== null && body.where !== null && !isAuthor(reader, row);
  const isStale = async () =>
    (await staleFleetReason(services, [...row.drafted, ...draftedPolicies])) ||
    (body.documents && (await isOvertaken(services.platform.db, row)));
  return {
    id: row.id,
    status: row.rollout ? "applied" : (await isStale()) ? "stale" : status,
    ...body,
    warnings: body.warnings ?? [],
    where: hidesWhere ? `tenant.slug in ${JSON.stringify(Object.keys(body.plans))}` : body.where,
    author: parseJson<Actor>(row.author).name,
    createdAt: row.createdAt.toISOString(),
    rolloutId: row.rollout?.id ?? null,
    ...(await approvalOf(services.platform.db, row, stored)),
  };
}

/** Each tenant's own plan may be approved by itself, and the last of those approves the whole. */
async function approvalOf(
  db: Db,
  row: StoredFleetPlan,
  body: FleetPlanBody,
): Promise<Pick<FleetPlan, "approval" | "unapproved">> {
  const { needsApproval: required, plans, toApprove = Object.keys(plans) } = body;
  if (!required || row.approvedBy)
    return { approval: { required, by: row.approvedBy, at: row.approvedAt?.toISOString() ?? null }, unapproved: [] };
  const parts = await db.plan.findMany({
    where: { id: { in: toApprove.flatMap((slug) => plans[slug] ?? []) } },
    select: { id: true, approvedBy: true, approvedAt: true },
    orderBy: { approvedAt: "asc" },
  });
  const open = new Set(parts.flatMap(({ id, approvedBy }) => (approvedBy ? [] : id)));
  const unapproved = toApprove.filter((slug) => open.has(plans[slug] ?? "") || body.newTenants?.includes(slug));
  const at = unapproved.length === 0 && parts.at(-1)?.approvedAt;
  if (!at) return { approval: { required: unapproved.length > 0, by: null, at: null }, unapproved };
  const by = listSome([...new Set(parts.flatMap(({ approvedBy }) => approvedBy ?? []))]);
  return { approval: { required, by, at: at.toISOString() }, unapproved };
}
