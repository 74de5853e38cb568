import { type FleetPlan, listSome, parseJson } from "@headgate/shared";
import { type Actor, canSee, Refusal } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import { staleFleetReason, unpack } from "../plans/index.ts";
import { type Db, parseStored, type rows } from "../platform/index.ts";
import type { Services } from "../state/index.ts";
import { isOvertaken } from "./folder/work.ts";
import { type FleetPlanBody, type PendingTenants, type StoredFleetPlan, withDraftAndRollout } from "./plan.ts";
import { plannedSoFar } from "./planning/parts.ts";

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
  // Also one that is still planning.
  if (slugs.length === 0) return isAuthor(actor, row);
  if (!slugs.every((slug) => canSee(actor, slug))) return false;
  // An earlier tenant with the same slug was another tenant.
  return (
    (await db.tenant.count({ where: { slug: { in: slugs }, createdAt: { lte: row.createdAt } } })) === slugs.length
  );
}

export function isAuthor({ person, tokenId }: Actor, row: Pick<StoredFleetPlan, "author">): boolean {
  const author = parseJson<Actor>(row.author);
  return author.person === person && author.tokenId === tokenId;
}

/** With the head in place of the body, which may be megabytes long. Whoever sees only some tenants needs their slugs. */
export async function withHead(
  db: Db,
  actor: Actor,
  short: Omit<StoredFleetPlan, "body" | "groups">,
): Promise<StoredFleetPlan> {
  const row = { ...short, groups: null };
  if (actor.tenants === null && row.head) return { ...row, body: row.head };
  return { ...row, ...(await db.fleetPlan.findUniqueOrThrow({ where: { id: row.id }, select: { body: true } })) };
}

/** Throws 404, or `NewerFormat`. */
export async function findFleetPlan(
  { platform: { db } }: Services,
  actor: Actor,
  id: string,
  needs: "head" | "body" = "body",
): Promise<StoredFleetPlan> {
  const query = { where: { id }, include: withDraftAndRollout };
  const short = needs === "head" && (await db.fleetPlan.findUnique({ ...query, omit: { body: true, groups: true } }));
  const row = short ? await withHead(db, actor, short) : await db.fleetPlan.findUnique(query);
  const absent = `There is no fleet plan ${id}.`;
  if (!row) throw notFound(absent);
  if (!(await seesAll(db, actor, row))) throw new Refusal(404, "not-found", absent);
  parseStored<PendingTenants>("fleet plan", row.pendingTenants);
  return row;
}

export async function fleetPlanView(services: Services, reader: Actor, row: StoredFleetPlan): Promise<FleetPlan> {
  const stored = parseJson<FleetPlanBody>(row.body);
  const { needsApproval: _, toApprove: __, draftedPolicies = [], status, plannedAtEnd, ...body } = stored;
  const { total } = body.tenants;
  const done = row.unfinished === "planning" ? await plannedSoFar(services.platform.db, row.id) : plannedAtEnd;
  // Another author's `where` may name tenants that this reader may not see, so it is shown as a list of slugs.
  const hidesWhere = reader.tenants !== null && body.where !== null && !isAuthor(reader, row);
  const isStale = async () =>
    (await staleFleetReason(services, [...row.drafted, ...draftedPolicies])) ||
    (body.documents && (await isOvertaken(services.platform.db, row)));
  return {
    id: row.id,
    status: row.rollout ? "applied" : !row.unfinished && (await isStale()) ? "stale" : status,
    progress: { done: done ?? total, total },
    ...body,
    ...(row.groups && (await unpack<Pick<FleetPlan, "groups">>(row.groups))),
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
  const parts = await db.$queryRaw<Pick<rows.Plan, "id" | "approvedBy" | "approvedAt">[]>`
    SELECT id::text, approved_by AS "approvedBy", approved_at AS "approvedAt" FROM plans
    WHERE id = ANY(${toApprove.flatMap((slug) => plans[slug] ?? [])}::uuid[]) ORDER BY approved_at`;
  const arriving = new Set(body.newTenants);
  const open = new Set(parts.flatMap(({ id, approvedBy }) => (approvedBy ? [] : id)));
  const unapproved = toApprove.filter((slug) => open.has(plans[slug] ?? "") || arriving.has(slug));
  const at = unapproved.length === 0 && parts.at(-1)?.approvedAt;
  if (!at) return { approval: { required: unapproved.length > 0, by: null, at: null }, unapproved };
  const by = listSome([...new Set(parts.flatMap(({ approvedBy }) => approvedBy ?? []))]);
  return { approval: { required, by, at: at.toISOString() }, unapproved };
}
