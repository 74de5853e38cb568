// The CPU time of a Headgate that nobody asks anything, with the scheduled check off, beside one with no tenants.
import { setTimeout as sleep } from "node:timers/promises";
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startPostgres } from "../tests/support/postgres.ts";
import { addLargeFleet } from "./large-fleet.ts";
import { cpuOf } from "./measure.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 2000);
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const WATCHED_MS = Number(process.env.BENCH_SECONDS ?? 120) * 1000;
/** What follows a start or a change is over by then. The last of that is V8 giving memory back, after some 75 seconds. */
const SETTLING_MS = 100_000;

async function percentOfCore(headgates: Headgate[]): Promise<number[]> {
  await sleep(SETTLING_MS);
  const before = headgates.map(({ pid }) => cpuOf(pid));
  await sleep(WATCHED_MS);
  return headgates.map(({ pid }, at) => Number(((100 * (cpuOf(pid) - before[at])) / WATCHED_MS).toFixed(2)));
}

export async function run(): Promise<void> {
  const table = {};
  for (const database of DATABASES) {
    const postgres = database === "postgres" ? await startPostgres({ durable: true }) : undefined;
    const start = async () =>
      startHeadgate({ env: { ...(await postgres?.createDatabase()), HEADGATE_DRIFT_INTERVAL: "0" } });
    const [empty, headgate] = [await start(), await start()];
    const { closeServers } = await addLargeFleet([headgate], TENANTS);
    const { id } = await ok(headgate.api.post("/fleet/plans", {}));
    await ok(headgate.api.post(`/fleet/plans/${id}/apply`));
    const [connected] = await percentOfCore([headgate]);
    await headgate.restart();
    const [none, idle] = await percentOfCore([empty, headgate]);
    table[database] = {
      "no tenants": none,
      [`${TENANTS} tenants (< 1)`]: idle,
      "while each one's connection is still open": connected,
    };
    await Promise.all([empty.kill(), headgate.kill(), closeServers()]);
    await postgres?.stop();
  }
  console.log("Percent of a core, in Headgate's own process.");
  console.table(table);
}
