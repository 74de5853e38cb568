import { installationSchema } from "@headgate/shared";
import { audit } from "../../access/index.ts";
import { API_PREFIX, type Api, Problem, routeGroup } from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";

/** The operations that queue a write to NATS or the snapshot store. No worker runs on standby, so they are refused. */
const WRITES_OUTSIDE = /^POST .*\/(apply|snapshots|uploads|backups)$|^(PUT|DELETE) \/snapshots\//;

/** Call it before the routes that it guards are added. */
export function standbyRoutes(api: Api, { db, standby }: Platform): void {
  const routes = routeGroup(api, "Settings");
  api.addHook("preHandler", async ({ method, routeOptions: { url = "" } }) => {
    if (!standby.since || !WRITES_OUTSIDE.test(`${method} ${url.replace(API_PREFIX, "")}`)) return;
    if (!(await standby.holds())) return;
    throw new Problem(
      409,
      "standby",
      "This Headgate is a copy on standby, so it changes nothing in NATS or among the snapshots. " +
        "Once the other has stopped for good, an admin runs: headgate take-over",
    );
  });

  async function view() {
    await standby.holds();
    return { standbySince: standby.since?.toISOString() ?? null };
  }

  routes.get("/installation", {
    access: "viewer",
    operationId: "getInstallation",
    summary: "Read whether this is a copy on standby",
    response: { 200: installationSchema },
    handler: view,
  });

  routes.post("/installation/take-over", {
    access: "owner",
    operationId: "takeOver",
    summary: "Let a restored copy take the original's place",
    description: "Stop the original first. Runs, rollouts, repairs, webhooks and the expiry of snapshots then go on.",
    response: { 200: installationSchema },
    async handler({ actor }) {
      await db.$transaction(async (tx) => {
        const where = { standbySince: { not: null } };
        const { count } = await tx.installation.updateMany({ where, data: { standbySince: null } });
        if (count > 0) await audit(tx, { actor, action: "installation.take-over" });
      });
      return view();
    },
  });
}
