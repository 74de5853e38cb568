import { blueprintRoutes } from "../documents/blueprints/index.ts";
import { connectionRoutes } from "../documents/connections/index.ts";
import { manifestRoutes } from "../documents/manifests/index.ts";
import { settingsRoutes } from "../documents/settings/index.ts";
import { tenantRoutes } from "../documents/tenants/index.ts";
import { createFleet } from "../fleet/index.ts";
import type { Api } from "../http/index.ts";
import { NatsPool } from "../nats/pool.ts";
import { guardSaves, planRoutes } from "../plans/index.ts";
import type { Platform } from "../platform/index.ts";
import { RunWorker, runRoutes } from "../runs/index.ts";
import { Services } from "../state/index.ts";
import { auditRoutes } from "./audit/routes.ts";
import { importRoutes } from "./imports/index.ts";
import { againRoutes } from "./replan/index.ts";
import { resourceRoutes } from "./resources/index.ts";
import { type Sample, startSample } from "./sample/index.ts";
import { createSnapshots } from "./snapshots/index.ts";
import { createUpkeep, standbyRoutes } from "./upkeep/index.ts";
import { createWebhooks } from "./webhooks/index.ts";
import { withdrawFromWebhooks } from "./webhooks/store.ts";

/** The running server, as a client would reach it. */
export interface Listening {
  url: string;
  adminToken: string;
}

export interface Features {
  routes(api: Api): void | Promise<void>;
  /** Starts workers, before the port opens. */
  start(): Promise<void>;
  /** Runs once the port is open. The lines that it gives are printed with the sign-in link. */
  ready(server: Listening): Promise<string[]>;
  /** Runs after jobs and requests have ended, and before the database closes. */
  stop(): Promise<void>;
}

/** The one place where features are built and joined. */
export async function createFeatures(platform: Platform): Promise<Features> {
  const pool = new NatsPool({ allowHosts: platform.config.allowHosts });
  const services = new Services(platform, pool);
  const worker = new RunWorker(services);
  const parts = [
    createFleet(services, worker),
    createSnapshots(services),
    createWebhooks(services),
    createUpkeep(services),
  ];
  let sample: Sample | undefined;
  return {
    routes(api) {
      auditRoutes(api, platform);
      standbyRoutes(api, platform);
      settingsRoutes(api, platform);
      blueprintRoutes(api, platform);
      tenantRoutes(api, platform, guardSaves(services), withdrawFromWebhooks);
      manifestRoutes(api, platform, guardSaves(services));
      connectionRoutes(api, platform, pool);
      importRoutes(api, services);
      resourceRoutes(api, services);
      planRoutes(api, services);
      againRoutes(api, services);
      runRoutes(api, services, worker);
      for (const part of parts) part.routes?.(api);
    },
    async start() {
      for (const part of parts) await part.start?.();
      await worker.start();
    },
    async ready({ url, adminToken }) {
      if (platform.config.sample) sample = await startSample(services, url, adminToken);
      if (platform.standby.since) return ["Standby:      it applies nothing until an admin runs: headgate take-over"];
      return sample?.notes ?? [];
    },
    async stop() {
      worker.stop();
      for (const part of parts) await part.stop?.();
      await pool.close();
      await sample?.stop();
    },
  };
}
