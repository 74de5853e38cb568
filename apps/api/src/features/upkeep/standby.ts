import { installationSchema } from "@headgate/shared";
import { audit } from "../../access/audit/index.ts";
import { API_PREFIX, type Api, Problem } from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";

const tags = ["Settings"];

/** The operations that queue a write to NATS or the snapshot store. No worker runs on standby, so they are refused. */
const WRITES_OUTSIDE = /^POST .*\/(apply|snapshots)$|^DELETE \/snapshots\//;

/** Call it before the routes that it guards are added. */
export function standbyRoutes(api: Api, { db, standby }: Platform): void {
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

  api.get(
    "/installation",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "getInstallation",
        summary: "Read whether this is a copy on standby",
        tags,
        response: { 200: installationSchema },
      },
    },
    view,
  );

  api.post(
    "/installation/take-over",
    {
      config: { access: "owner" },
      schema: {
        operationId: "takeOver",
        summary: "Let a restored copy take the original's place",
        description:
          "Stop the original first. Runs, rollouts, repairs, webhooks and the expiry of snapshots then go on.",
        tags,
        response: { 200: installationSchema },
      },
    },
    async ({ actor }) => {
      await db.$transaction(async (tx) => {
        const where = { standbySince: { not: null } };
        const { count } = await tx.installation.updateMany({ where, data: { standbySince: null } });
        if (count > 0) await audit.record(tx, { actor, action: "installation.take-over" });
      });
      return view();
    },
  );
}
