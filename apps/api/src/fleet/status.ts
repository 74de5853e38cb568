import { type TenantStatus, tenantStatusSchema } from "@headgate/shared";
import { z } from "zod";
import { visibleSlugs } from "../access/index.ts";
import { type Api, cursorKey, pageQuery, pageSchema, routeGroup, toPage } from "../http/index.ts";
import type { Db } from "../platform/index.ts";
import { runHeadOf } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import type { CheckRow, DriftChecks } from "./checks.ts";
import { asPartOf, refresh } from "./freshness.ts";
import { worstFindings } from "./health/findings.ts";
import { draftVersions } from "./versions.ts";

const LARGEST_PAGE = 1000;

export function statusRoutes(api: Api, services: Services, checks: DriftChecks): void {
  const { db } = services.platform;

  routeGroup(api, "Fleet").get("/fleet/status", {
    access: "viewer",
    operationId: "getFleetStatus",
    summary: "List each tenant's health, reachability, waiting changes, drift and last run",
    description:
      "Tenants are checked again as needed. One whose check is still going has outdated: true and its last figures.",
    querystring: pageQuery.extend({
      limit: z.coerce.number().int().min(1).max(LARGEST_PAGE).default(LARGEST_PAGE),
      search: z.string().max(200).optional().describe("Part of a slug or name."),
    }),
    response: { 200: pageSchema(tenantStatusSchema) },
    async handler({ actor, query: { limit, cursor, search } }) {
      const contains = search && {
        contains: search.replace(/[\\%_\0]/g, (character) => (character === "\0" ? " " : `\\${character}`)),
        mode: "insensitive" as const,
      };
      const where = { slug: visibleSlugs(actor), ...(contains && { OR: [{ slug: contains }, { name: contains }] }) };
      const tenants = await db.tenant.findMany({
        where: { ...where, slug: { ...where.slug, gt: cursorKey(cursor) } },
        select: { id: true, slug: true, name: true, check: true },
        orderBy: { slug: "asc" },
        take: limit + 1,
      });
      const ids = tenants.map(({ id }) => id);
      const isLong = limit === LARGEST_PAGE && (cursor !== undefined || tenants.length > limit);
      const pace = isLong ? asPartOf(await db.tenant.count({ where }), tenants.length) : undefined;
      const { latest, outdated, running } = await refresh(services, checks, tenants, pace);
      const troubles = await worstFindings(
        db,
        tenants.map(({ slug }) => slug),
      );
      const runs = await lastRuns(db, ids);
      const follows = new Map<string, TenantStatus["follows"]>();
      for (const { document, revision, rolloutId, tenants: slugs } of await draftVersions(db, actor))
        for (const slug of slugs) follows.set(slug, [...(follows.get(slug) ?? []), { document, revision, rolloutId }]);
      const toStatus = ({ id, slug, name }: (typeof tenants)[number]): TenantStatus => {
        const run = runs.get(id);
        return {
          tenant: slug,
          name,
          ...figuresOf(latest.get(id)),
          findings: troubles.get(slug)?.count ?? 0,
          worstFinding: troubles.get(slug)?.worst ?? null,
          outdated: outdated.has(id) || running.has(id),
          lastRun: run ? runHeadOf(run, slug) : null,
          follows: follows.get(slug) ?? [],
        };
      };
      return toPage(tenants, limit, ({ slug }) => slug, toStatus);
    },
  });
}

function figuresOf(check: CheckRow | null | undefined) {
  return {
    reachability: (check?.reachability ?? "unknown") as TenantStatus["reachability"],
    detail: check?.detail ?? null,
    resources: check?.resources ?? 0,
    pending: check?.pending ?? 0,
    drifted: check?.drifted.length ?? 0,
    blockers: check?.blockers ?? 0,
    checkedAt: check?.checkedAt.getTime() ? check.checkedAt.toISOString() : null,
  };
}

async function lastRuns(db: Db, tenantIds: string[]) {
  const last = await db.$queryRaw<{ id: string }[]>`
    SELECT run.id::text FROM unnest(${tenantIds}::uuid[]) AS tenant (id),
      LATERAL (SELECT id FROM runs WHERE tenant_id = tenant.id ORDER BY created_at DESC LIMIT 1) AS run`;
  const runs = await db.run.findMany({ where: { id: { in: last.map(({ id }) => id) } }, omit: { options: true } });
  return new Map(runs.map((run) => [run.tenantId, run]));
}
