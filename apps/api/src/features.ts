import { blueprintRoutes } from "./blueprints/index.ts";
import type { Api } from "./http/index.ts";
import { manifestRoutes } from "./manifests/index.ts";
import type { Platform } from "./platform/index.ts";
import { settingsRoutes } from "./settings/index.ts";
import { tenantRoutes } from "./tenants/index.ts";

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
  return {
    routes(api) {
      settingsRoutes(api, platform);
      blueprintRoutes(api, platform);
      tenantRoutes(api, platform);
      manifestRoutes(api, platform);
    },
    async start() {},
    async ready() {
      return [];
    },
    async stop() {},
  };
}
