import { keepAccessCurrent } from "../access/index.ts";
import { blueprintRoutes } from "../documents/blueprints/index.ts";
import { connectionRoutes } from "../documents/connections/index.ts";
import { manifestRoutes } from "../documents/manifests/index.ts";
import { operatorRoutes } from "../documents/operators/index.ts";
import { policyRoutes } from "../documents/policies/index.ts";
import { settingsRoutes } from "../documents/settings/index.ts";
import { tenantRoutes } from "../documents/tenants/index.ts";
import { createFleet } from "../fleet/index.ts";
import type { Api } from "../http/index.ts";
import { NatsPool } from "../nats/pool.ts";
import { guardSaves, planRoutes } from "../plans/index.ts";
import type { Platform } from "../platform/index.ts";
import { RunWorker, runRoutes } from "../runs/index.ts";
import { Services } from "../state/index.ts";
import { createAccounts } from "./accounts/index.ts";
import { revisionRoutes } from "./audit/revisions.ts";
import { auditRoutes } from "./audit/routes.ts";
import { createBackups } from "./backups/index.ts";
import { connectionCheckRoutes } from "./connection-check.ts";
import { folderRoutes } from "./folder/routes.ts";
import { importRoutes } from "./imports/routes.ts";
import { metricsRoutes } from "./metrics/index.ts";
import { moveRoutes } from "./replan/move.ts";
import { againRoutes } from "./replan/routes.ts";
import { messageRoutes } from "./resources/messages.ts";
import { resourceRoutes } from "./resources/routes.ts";
import { type Sample, startSample } from "./sample/index.ts";
import { createSnapshots } from "./snapshots/index.ts";
import { retain } from "./upkeep/retention.ts";
import { standbyRoutes } from "./upkeep/standby.ts";
import { createWebhooks } from "./webhooks/index.ts";
import { withdrawFromWebhooks } from "./webhooks/store.ts";

export type Features = ReturnType<typeof createFeatures>;

/** The one place where features are built and joined. */
export function createFeatures(platform: Platform) {
  const pool = new NatsPool({ allowHosts: platform.config.allowHosts });
  const services = new Services(platform, pool);
  const worker = new RunWorker(services);
  const parts = [
    createFleet(services, worker, withdrawFromWebhooks),
    createSnapshots(services),
    createBackups(services),
    createWebhooks(services),
    createAccounts(services),
  ];
  let sample: Sample | undefined;
  return {
    routes(api: Api) {
      auditRoutes(api, platform);
      revisionRoutes(api, platform);
      standbyRoutes(api, platform);
      settingsRoutes(api, platform);
      blueprintRoutes(api, platform);
      policyRoutes(api, platform);
      tenantRoutes(api, platform, guardSaves(services), withdrawFromWebhooks);
      manifestRoutes(api, platform, guardSaves(services));
      connectionRoutes(api, platform, pool);
      connectionCheckRoutes(api, services);
      operatorRoutes(api, platform, pool);
      folderRoutes(api, services);
      importRoutes(api, services);
      resourceRoutes(api, services);
      messageRoutes(api, services);
      planRoutes(api, services);
      againRoutes(api, services);
      moveRoutes(api, services);
      runRoutes(api, services, worker);
      for (const part of parts) part.routes(api);
      metricsRoutes(api, services);
    },
    /** Starts workers, before the port opens. */
    async start() {
      for (const part of parts) await part.start();
      retain(platform);
      keepAccessCurrent(platform);
      await worker.start();
    },
    /** Runs once the port is open. The lines that it gives are printed with the sign-in link. */
    async ready(url: string, adminToken: string): Promise<string[]> {
      if (platform.config.sample) sample = await startSample(services, url, adminToken);
      if (platform.standby.since) return ["Standby:      it applies nothing until an admin runs: headgate take-over"];
      return sample?.notes ?? [];
    },
    /** Runs after jobs and requests have ended, and before the database closes. */
    async stop() {
      await Promise.all(platform.loops);
      await services.snapshots.stop();
      await pool.close();
      await sample?.stop();
    },
  };
}
