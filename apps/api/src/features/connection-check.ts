import { connectionCheckSchema, connectionInputSchema, equal } from "@headgate/shared";
import { authorize } from "../access/index.ts";
import {
  connectionParams,
  findConnection,
  makeProfile,
  readConnectionRow,
  requestedProfile,
} from "../documents/connections/index.ts";
import { type Api, checkedByHandler, invalidAt, routeGroup } from "../http/index.ts";
import { checkProfile } from "../nats/check.ts";
import type { Services } from "../state/index.ts";

export function connectionCheckRoutes(api: Api, services: Services): void {
  const { pool, platform } = services;
  const { db, secrets } = platform;

  routeGroup(api, "Connections").post("/tenants/:slug/connections/:name/check", {
    access: "viewer",
    operationId: "checkConnection",
    summary: "Check a connection profile",
    description:
      "Logs in afresh, and answers 200 whether or not that works. With a body, which needs the admin role, it checks what a PUT of that body would save.",
    params: connectionParams,
    body: checkedByHandler(connectionInputSchema),
    response: { 200: connectionCheckSchema },
    async handler(request) {
      const { actor, params } = request;
      const { slug, name } = params;
      if (equal(request.body, {})) {
        await findConnection(db, actor, slug, name);
        const state = await services.stateOf(actor, slug);
        return checkProfile(pool, services.serversOf(state).loginAt({ profile: name }));
      }
      authorize(actor, "admin", slug, { action: "Checking an unsaved profile" });
      const { id: tenantId } = await services.stateOf(actor, slug);
      const state = requestedProfile(request, await readConnectionRow(db, tenantId, name), secrets);
      if (state.identity)
        throw invalidAt("/operator", "Such a profile has nothing of its own to check. Check the operator.");
      return checkProfile(
        pool,
        makeProfile({ tenantId, name, etag: "" }, state.settings, () => state.secrets),
      );
    },
  });
}
