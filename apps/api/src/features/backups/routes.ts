import {
  append,
  BACKUP_STATUSES,
  backupsAskedSchema,
  compareText,
  ownBackupsSchema,
  type StreamBackups,
  streamBackupsSchema,
  type TenantBackups,
  tenantBackupsSchema,
} from "@headgate/shared";
import { z } from "zod";
import { audit, visibleSlugs } from "../../access/index.ts";
import { tenantParams } from "../../documents/tenants/index.ts";
import { type Api, cursorKey, listOf, routeGroup, toPage } from "../../http/index.ts";
import { NO_BACKUPS, readBackupJobs, viewOfBackupJob } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";
import { makeDue } from "./jobs.ts";
import { notingLeftOut } from "./left-out.ts";
import { ownStanding } from "./own/job.ts";
import { scanTenants, streamsOf } from "./scan.ts";

const MOST_PROBLEMS = 20;
const rank = ({ status }: StreamBackups) => BACKUP_STATUSES.indexOf(status);

export function backupRoutes(api: Api, services: Services, wake: () => void): void {
  const routes = routeGroup(api, "Snapshots");
  const { db } = services.platform;

  routes.get("/fleet/backups", {
    access: "viewer",
    operationId: "listFleetBackups",
    summary: "List how old each tenant's backups are, and which streams have none",
    ...listOf(tenantBackupsSchema),
    async handler({ actor, query: { limit, cursor } }) {
      const tenants = await db.tenant.findMany({
        where: { slug: { ...visibleSlugs(actor), gt: cursorKey(cursor) } },
        select: { id: true, slug: true, name: true },
        orderBy: { slug: "asc" },
        take: limit + 1,
      });
      const ids = tenants.map(({ id }) => id);
      await scanTenants(services, ids);
      const scans = await db.backupScan.findMany({ where: { tenantId: { in: ids } } });
      const counts = new Map(scans.map(({ tenantId, streams }) => [tenantId, streams]));
      const jobs = new Map<string, StreamBackups[]>();
      for (const job of await readBackupJobs(db, ids)) append(jobs, job.tenantId, viewOfBackupJob(job));
      const view = ({ id, slug, name }: (typeof tenants)[number]) => ({
        tenant: slug,
        name,
        streams: counts.get(id) ?? 0,
        ...summaryOf(jobs.get(id) ?? []),
      });
      return toPage(tenants, limit, ({ slug }) => slug, view);
    },
  });

  routes.get("/tenants/:slug/backups", {
    access: "viewer",
    operationId: "listBackups",
    summary: "List how the backups of each stream and bucket stand, worst first",
    params: tenantParams,
    response: { 200: z.object({ items: z.array(streamBackupsSchema) }) },
    async handler({ actor, params }) {
      const state = await services.stateOf(actor, params.slug);
      await scanTenants(services, [state.id]);
      const jobs = new Map((await readBackupJobs(db, [state.id])).map((job) => [job.address, viewOfBackupJob(job)]));
      const items = streamsOf(state).map(
        ({ definition: { address } }) =>
          jobs.get(address) ?? { address, ...NO_BACKUPS, snapshotId: null, nextAt: null },
      );
      items.sort((a, b) => rank(a) - rank(b) || compareText(a.address, b.address));
      return { items: await notingLeftOut(db, items) };
    },
  });

  routes.get("/installation/backups", {
    access: "viewer",
    operationId: "getOwnBackups",
    summary: "Read how the backups of Headgate's own database stand",
    response: { 200: ownBackupsSchema },
    handler: () => ownStanding(services),
  });

  routes.post("/tenants/:slug/backups", {
    access: "operator",
    operationId: "backUpTenant",
    summary: "Make a tenant's scheduled backups due now",
    params: tenantParams,
    response: { 202: backupsAskedSchema },
    async handler({ actor, params: { slug } }, reply) {
      const { id } = await services.stateOf(actor, slug);
      await scanTenants(services, [id]);
      const due = await makeDue(db, [id]);
      await audit(db, { actor, action: "backup.request", tenant: slug, target: `tenant/${slug}` });
      wake();
      return reply.code(202).send({ due });
    },
  });

  routes.post("/fleet/backups", {
    access: "owner",
    operationId: "backUpFleet",
    summary: "Make every scheduled backup due now, Headgate's own too",
    response: { 202: backupsAskedSchema },
    async handler({ actor }, reply) {
      const ids = (await db.tenant.findMany({ select: { id: true } })).map(({ id }) => id);
      await scanTenants(services, ids);
      const due = await makeDue(db, ids);
      await db.ownBackupJob.updateMany({ data: { triedAt: null } });
      await audit(db, { actor, action: "backup.request" });
      wake();
      return reply.code(202).send({ due });
    },
  });
}

function summaryOf(streams: StreamBackups[]): Omit<TenantBackups, "tenant" | "name" | "streams"> {
  const worstFirst = streams.toSorted((a, b) => rank(a) - rank(b));
  const times = streams.flatMap(({ asOf }) => asOf ?? []).sort();
  return {
    status: worstFirst[0]?.status ?? "off",
    scheduled: streams.length,
    backedUp: times.length,
    due: streams.filter(({ due }) => due).length,
    asOf: times[0] ?? null,
    problems: worstFirst.filter(({ detail }) => detail).slice(0, MOST_PROBLEMS),
  };
}
