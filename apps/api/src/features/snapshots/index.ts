import { repeat } from "../../platform/index.ts";
import { MAY_BE_SWEPT } from "../../snapshots/index.ts";
import type { Feature, Services } from "../../state/index.ts";
import { downloadRoutes } from "./download.ts";
import { leftBehindRoutes } from "./left-behind.ts";
import { QUEUE, takeRequested } from "./requested.ts";
import { snapshotRoutes } from "./routes.ts";
import { uploadRoutes } from "./upload.ts";

const UPKEEP_MS = 2000;
const REQUESTED_AT_ONCE = 8;
/** The topic on which a replica tells the others that it has started. */
const STORE_SHOWN = "snapshot-store";

export function createSnapshots(services: Services): Feature {
  const { platform, snapshots } = services;

  return {
    routes(api) {
      snapshotRoutes(api, services);
      downloadRoutes(api, services);
      uploadRoutes(api, services);
      leftBehindRoutes(api, platform);
    },
    async start() {
      await snapshots.start();
      platform.events.subscribe(STORE_SHOWN, () => snapshots.compareStores().catch(() => undefined));
      platform.events.publish(STORE_SHOWN, null);
      await platform.jobs.work<{ id: string }>(QUEUE, { concurrency: REQUESTED_AT_ONCE }, ({ id }, signal) =>
        takeRequested(services, id, signal),
      );
      repeat(platform, { pauseMs: UPKEEP_MS, failure: "Could not compare stores" }, () => snapshots.compareStores());
      // A store that does not answer must not hold the process.
      const onlyIf = `EXISTS (SELECT FROM snapshots WHERE ${MAY_BE_SWEPT})`;
      const sweeping = { pauseMs: UPKEEP_MS, onlyIf, failure: "Could not remove expired snapshots", mayHang: true };
      repeat(platform, sweeping, () => snapshots.sweep());
    },
  };
}
