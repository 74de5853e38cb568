import { setTimeout as sleep } from "node:timers/promises";
import { type TenantStatus, tenantStatusSchema } from "@headgate/shared";
import { z } from "zod";
import { visibleSlugs } from "../access/index.ts";
import { type Api, cursorKey, pageQuery, pageSchema, routeGroup, toPage } from "../http/index.ts";
import type { Db } from "../platform/index.ts";
import { runHeadOf } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import type { CheckRow, DriftChecks } from "./checks.ts";
import { draftVersions } from "./versions.ts";

/** A check older than this is repeated for whoever asks. */
const FRESH_MS = 5000;
/** A long list may be older, so that a page left open costs no more than about 16 checks a second. */
const FRESH_MS_PER_TENANT = 60;
/** How long an answer waits for those checks. Slower ones show in the next answer. */
const PATIENCE_MS = 700;

export function statusRoutes(api: Api, services: Services, checks: DriftChecks): void {
  const { db, log } = services.platform;

  routeGroup(api, "Fleet").get("/fleet/status", {
    access: "viewer",
    operationId: "getFleetStatus",
    summary: "List each tenant's reachability, waiting changes, drift and last run",
    description:
      "Tenants are checked again as needed. One whose check is still going has outdated: true and its last figures.",
    querystring: pageQuery.extend({
      limit: z.coerce.number().int().min(1).max(1000).default(1000),
      search: z.string().max(200).optional().describe("Part of a slug or name."),
    }),
    response: { 200: pageSchema(tenantStatusSchema) },
    async handler({ actor, query: { limit, cursor, search } }) {
      const contains = search && {
        contains: search.replace(/[\\%_\0]/g, (character) => (character === "\0" ? " " : `\\${character}`)),
        mode: "insensitive" as const,
      };
      const tenants = await db.tenant.findMany({
        where: {
          slug: { ...visibleSlugs(actor), gt: cursorKey(cursor) },
          ...(contains && { OR: [{ slug: contains }, { name: contains }] }),
        },
        select: { id: true, slug: true, name: true, check: true },
        orderBy: { slug: "asc" },
        take: limit + 1,
      });
      const ids = tenants.map(({ id }) => id);
      const versions = await services.states.versions(ids);
      const latest = new Map(tenants.map(({ id, check }) => [id, check]));
      const isCurrent = (id: string) => latest.get(id)?.version === versions.get(id);
      const freshMs = Math.max(FRESH_MS, ids.length * FRESH_MS_PER_TENANT);
      const due = ids.filter(
        (id) => !isCurrent(id) || Date.now() - (latest.get(id)?.checkedAt.getTime() ?? 0) > freshMs,
      );
      const refreshing = due.map((id) =>
        checks.check(id).then(
          (checked) => checked && latest.set(id, checked.row),
          (err) => log.warn({ err, tenant: id }, "Could not check a tenant"),
        ),
      );
      await Promise.race([Promise.all(refreshing), sleep(PATIENCE_MS, undefined, { ref: false })]);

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
          outdated: !isCurrent(id) || checks.isRunning(id),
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
