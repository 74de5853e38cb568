import { healthCodeSchema, healthSchema, severitySchema } from "@headgate/shared";
import { z } from "zod";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import { type Api, cursorKey, pageQuery, routeGroup, toPage } from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import type { DriftChecks } from "../checks.ts";
import { refreshTenants } from "../freshness.ts";
import { FINDING_CURSOR, findingCursor, listFindings, toFinding } from "./findings.ts";

/** Whoever reads one tenant's health is mending it, and wants to see the effect. */
const ONE_TENANT = { freshMs: 1000, patienceMs: 3000 };

const querystring = pageQuery.extend({
  limit: z.coerce.number().int().min(1).max(10_000).default(1000),
  code: healthCodeSchema.optional(),
  severity: severitySchema.optional(),
  silenced: z.enum(["true", "false"]).optional().describe("true lists silenced findings too, with silencedUntil."),
});

export function healthRoutes(api: Api, services: Services, checks: DriftChecks): void {
  const routes = routeGroup(api, "Health");
  const { db } = services.platform;

  async function page(slugs: string[] | null, query: z.infer<typeof querystring>, patience?: typeof ONE_TENANT) {
    const { limit, cursor, code, severity, silenced } = query;
    const after = cursorKey(cursor, FINDING_CURSOR);
    const unchecked = after ? 0 : await refreshTenants(services, checks, slugs, patience);
    const rows = await listFindings(db, { slugs, code, severity, silenced: silenced === "true" }, limit + 1, after);
    return { ...toPage(rows, limit, findingCursor, toFinding), unchecked };
  }

  routes.get("/fleet/health", {
    access: "viewer",
    operationId: "getFleetHealth",
    summary: "List what is wrong with any tenant, worst first",
    description: "Tenants are checked again as needed. A healthy fleet has no findings, and unchecked is 0.",
    querystring,
    response: { 200: healthSchema },
    handler: ({ actor, query }) => page(actor.tenants, query),
  });

  routes.get("/tenants/:slug/health", {
    access: "viewer",
    operationId: "getTenantHealth",
    summary: "List what is wrong with a tenant, worst first",
    params: tenantParams,
    querystring,
    response: { 200: healthSchema },
    async handler({ actor, params: { slug }, query }) {
      await findTenant(db, actor, slug);
      return page([slug], query, ONE_TENANT);
    },
  });
}
