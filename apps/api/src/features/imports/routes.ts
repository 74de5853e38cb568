import { importRequestSchema, importResultSchema, stringifyJson } from "@headgate/shared";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import { type Api, invalidAt, routeGroup, runYamlTask, valid } from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import { importAccount } from "./live.ts";

export function importRoutes(api: Api, services: Services): void {
  routeGroup(api, "Manifests").post("/tenants/:slug/import", {
    access: "planner",
    operationId: "importResources",
    summary: "Make a manifest from a live account or another tool's files",
    description: "Saves nothing. Every resource has adopt: true, and what cannot be carried over is a warning.",
    params: tenantParams,
    body: importRequestSchema,
    response: { 200: importResultSchema },
    async handler({ actor, params: { slug }, body }) {
      if (body.format === "live") {
        const detail = "live reads the server, and takes no content. For a file, name its format.";
        if (body.content) throw invalidAt("/content", detail);
        return importAccount(services, await services.stateOf(actor, slug), body);
      }
      await findTenant(services.platform.db, actor, slug);
      return valid(await runYamlTask("import", stringifyJson(body)));
    },
  });
}
