import { repeat } from "../platform/repeat.ts";
import type { Engine, Feature } from "../state/index.ts";
import { leftBehindRoutes } from "./left-behind.ts";
import { QUEUE, takeRequested } from "./requested.ts";
import { snapshotRoutes } from "./routes.ts";

export { planFromSnapshot } from "./plan.ts";

const UPKEEP_MS = 2000;
const REQUESTED_AT_ONCE = 8;
/** The topic on which a replica tells the others that it has started. */
const STORE_SHOWN = "snapshot-store";

export function createSnapshots(engine: Engine): Feature {
  const { platform, vault } = engine;
  let upkeep: Promise<unknown> | undefined;
  return {
    routes(api) {
      snapshotRoutes(api, engine);
      leftBehindRoutes(api, platform);
    },
    async start() {
      await vault.start();
      platform.events.subscribe(STORE_SHOWN, () => vault.compareStores().catch(() => undefined));
      platform.events.publish(STORE_SHOWN, null);
      await platform.jobs.work<{ id: string }>(QUEUE, { concurrency: REQUESTED_AT_ONCE }, ({ id }, signal) =>
        takeRequested(engine, id, signal),
      );
      upkeep = repeat(platform, { pauseMs: UPKEEP_MS, failure: "Could not compare stores" }, () =>
        vault.compareStores(),
      );
      // Not waited for at the end: a store that does not answer must not hold the process.
      void repeat(platform, { pauseMs: UPKEEP_MS, failure: "Could not remove expired snapshots" }, () => vault.sweep());
    },
    async stop() {
      await upkeep;
      await vault.stop();
    },
  };
}
