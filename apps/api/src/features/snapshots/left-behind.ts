// The snapshots of deleted tenants. Only an admin for all tenants sees them, or says whose they become.

import { problemSchema, slugSchema, snapshotSchema } from "@headgate/shared";
import { z } from "zod";
import { audit } from "../../access/index.ts";
import { findTenant, lockTenant } from "../../documents/tenants/index.ts";
import { type Api, idParams, listOf, newestFirst, Problem, routeGroup, timeKey, toPage } from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import { findSnapshot, unexpired } from "../../snapshots/index.ts";
import { viewOfSnapshot } from "./view.ts";

export function leftBehindRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Snapshots");
  routes.get("/deleted-tenants/snapshots", {
    access: "owner",
    operationId: "listDeletedTenantsSnapshots",
    summary: "List the snapshots of deleted tenants, newest first",
    ...listOf(snapshotSchema, { tenant: slugSchema.optional(), address: z.string().max(600).optional() }),
    async handler({ query }) {
      const { where, ...page } = newestFirst(query);
      const { tenant: formerTenant = { not: null }, address } = query;
      const rows = await db.snapshot.findMany({
        ...page,
        where: { formerTenant, address, status: "ready", AND: [where, unexpired()] },
      });
      return toPage(rows, query.limit, timeKey, (row) => viewOfSnapshot(row, row.formerTenant ?? ""));
    },
  });

  routes.post("/snapshots/:id/assign", {
    access: "owner",
    operationId: "assignSnapshot",
    summary: "Give a deleted tenant's snapshot to a tenant",
    description: "That tenant's admins can then restore it.",
    params: idParams,
    body: z.strictObject({ tenant: slugSchema }),
    response: { 200: snapshotSchema, 409: problemSchema.describe("in-use.") },
    handler: ({ actor, params: { id }, body: { tenant } }) =>
      db.$transaction(async (tx) => {
        await lockTenant(tx, tenant);
        const { slug: from } = await findSnapshot(tx, actor, id);
        const data = { tenantId: (await findTenant(tx, actor, tenant)).id, formerTenant: null, runId: null };
        const [row] = await tx.snapshot.updateManyAndReturn({ where: { id, formerTenant: { not: null } }, data });
        if (!row) throw new Problem(409, "in-use", `It belongs to ${from}. Only a deleted tenant's can be assigned.`);
        const detail = `${row.address} of the deleted tenant ${from}`;
        await audit(tx, { actor, action: "snapshot.assign", tenant, target: `snapshot/${id}`, detail });
        return viewOfSnapshot(row, tenant);
      }),
  });
}
