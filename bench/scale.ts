// A large fleet on two replicas and PostgreSQL. Each size is the baseline of the next. With BENCH_KILL=1, a plan, a
// rollout and a round of checks are done once more, and the replica that was asked is killed halfway through each.
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../e2e/support/browser.ts";
import { builtProduct } from "../e2e/support/product.ts";
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { type Postgres, query, startPostgres } from "../tests/support/postgres.ts";
import { addLargeFleet, STREAMS } from "./large-fleet.ts";
import { cpuOf, memoryOf, milliseconds, percentile, ratio, untilQuiet } from "./measure.ts";

const SIZES = (process.env.BENCH_TENANTS ?? "2000,20000").split(",").map(Number);
const KILLS = process.env.BENCH_KILL === "1";
const GET_EVERY_MS = 50;
const LOOK_EVERY_MS = 250;
const PATIENCE_MS = 30 * 60_000;

/** Work under way. `look` gives how many tenants are done, or true at its end. */
interface Work {
  look(): Promise<number | true>;
  /** Throws unless everything was done, and once. */
  verify?(): Promise<void>;
}

function expectEqual(found: unknown, wanted: unknown, what: string): void {
  if (found !== wanted) throw new Error(`Expected ${wanted} ${what}, but found ${found}.`);
}

/** The first replica is asked to do the work, and the second how far it is. */
function worksOn([first, second]: Headgate[], databaseUrl: string, tenants: number) {
  const made = { plan: "", rollout: "" };
  const count = async (from: string, ...values: unknown[]) =>
    (await query(databaseUrl, `SELECT count(*)::int FROM ${from}`, values))[0].count;

  async function plan(action: string, request = {}): Promise<Work> {
    made.plan = (await ok(first.api.post("/fleet/plans?wait=0", request))).id;
    let latest: { status: string; progress: { done: number }; summary: Record<string, number> };
    return {
      async look() {
        latest = await ok(second.api.get(`/fleet/plans/${made.plan}`));
        return latest.status !== "planning" || latest.progress.done;
      },
      async verify() {
        expectEqual(latest.summary[action], tenants * STREAMS * 2, `resources to be "${action}"`);
        expectEqual(await count("plans WHERE fleet_plan_id = $1", made.plan), tenants, "stored plans");
      },
    };
  }

  async function rollOut(): Promise<Work> {
    made.rollout = (await ok(first.api.post(`/fleet/plans/${made.plan}/apply?wait=0`, { waves: [5, 100] }))).id;
    return {
      async look() {
        const { endedAt, progress } = await ok(second.api.get(`/rollouts/${made.rollout}/progress`));
        return endedAt !== null || progress.done;
      },
      async verify() {
        expectEqual((await ok(second.api.get(`/rollouts/${made.rollout}/progress`))).status, "succeeded", "as status");
        expectEqual(await count("runs WHERE rollout_id = $1", made.rollout), tenants, "runs");
        const ends = "audit_entries JOIN runs ON target = 'run/' || runs.id WHERE action = 'run.succeeded'";
        expectEqual(await count(`${ends} AND rollout_id = $1`, made.rollout), tenants, "runs' ends in the audit log");
      },
    };
  }

  /** The schedule would spread these over its interval, so all are made due at once. */
  async function checkAll(): Promise<Work> {
    const since = new Date();
    await query(
      databaseUrl,
      `UPDATE tenant_checks SET due_at = now() WHERE tenant_id IN (SELECT tenant_id FROM tenant_checks ORDER BY 1 FOR UPDATE)`,
    );
    return {
      async look() {
        const done = await count("tenant_checks WHERE checked_at >= $1", since);
        return done === tenants || done;
      },
      verify: async () =>
        expectEqual(await count("tenant_checks WHERE reachability = 'reachable'"), tenants, "reachable tenants"),
    };
  }

  const relabel = (team: string) => plan("update", { draft: { settings: { defaultLabels: { team } } } });
  return { made, plan, relabel, rollOut, checkAll };
}

/** Asks each replica in turn for one tenant at a steady rate, answered or not, until `work` ends. */
async function getP99During(replicas: Headgate[], work: Promise<unknown>): Promise<number> {
  let working = true;
  const done = work.finally(() => {
    working = false;
  });
  const waits: Promise<number>[] = [];
  const asking = (async () => {
    for (; working; await sleep(GET_EVERY_MS))
      waits.push(milliseconds(() => ok(replicas[waits.length % replicas.length].api.get("/tenants/t0"))));
  })();
  await Promise.all([done, asking]);
  return Math.round(percentile(await Promise.all(waits), 0.99));
}

/** Fills `times` in, and gives way to the other sizes after each piece of work. */
async function* measure(tenants: number, command: string, postgres: Postgres, times: Map<string, number>) {
  const database = await postgres.createDatabase();
  const env = { ...database, HEADGATE_ADMIN_TOKEN: "the-same-on-every-replica", HEADGATE_DRIFT_INTERVAL: "24h" };
  const replicas = [await startHeadgate({ command, env }), await startHeadgate({ command, env })];
  const [first, second] = replicas;
  const began = Date.now();
  const { natsPids, bareClient, closeServers } = await addLargeFleet(replicas, tenants);
  console.log(
    `${tenants} tenants of ${STREAMS} streams and consumers, saved in ${Math.round((Date.now() - began) / 1000)} s`,
  );
  const { made, plan, relabel, rollOut, checkAll } = worksOn(replicas, database.HEADGATE_DATABASE_URL, tenants);
  yield;
  if (tenants === SIZES[0])
    console.log(`${"".padEnd(52)}seconds   GET p99 ms (< 100)   peak MB so far (< 600)   CPU s: replicas, NATS`);

  async function report(name: string, work: () => Promise<unknown>, asked = replicas): Promise<void> {
    const cpuNow = () =>
      [asked.map(({ pid }) => pid), natsPids].map((pids) => pids.reduce((sum, pid) => sum + cpuOf(pid), 0));
    const cpuBefore = cpuNow();
    const timing = milliseconds(work);
    const p99 = asked.length > 0 ? await getP99During(asked, timing) : "";
    times.set(name, await timing);
    const peaks = asked.map(({ pid }) => memoryOf(pid).peak).join(", ");
    const cpu = cpuNow().map((ms, at) => ((ms - cpuBefore[at]) / 1000).toFixed(1));
    console.log(
      `${String(tenants).padStart(8)}  ${name.padEnd(40)}${((await timing) / 1000).toFixed(1).padStart(9)}${String(p99).padStart(21)}${peaks.padStart(25)}${cpu.join(", ").padStart(24)}`,
    );
  }

  async function see(name: string, start: () => Promise<Work>, kills = false): Promise<void> {
    let [work, isKilled]: [Work | undefined, boolean] = [undefined, false];
    const toItsEnd = async () => {
      work = await start();
      for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(LOOK_EVERY_MS)) {
        const done = await work.look();
        if (done === true) return;
        if (!kills || isKilled || done < tenants / 3) continue;
        await first.kill();
        isKilled = true;
      }
      throw new Error(`Gave up waiting for: ${name}.`);
    };
    await untilQuiet();
    await report(name, toItsEnd, kills ? [second] : replicas);
    await work?.verify?.();
    if (isKilled) await first.restart();
    else if (kills) console.log("    It ended before a replica could be killed. Use more tenants.");
  }

  /** It shares this process with the one who would ask for a tenant, so nobody does. */
  async function seeBare(name: string, work: () => Promise<unknown>): Promise<void> {
    await untilQuiet();
    await report(name, work, []);
  }

  yield see("plan: create everything", () => plan("create"));
  const largestPlan = made.plan;
  yield see("rollout: create everything", rollOut);
  yield see("plan: no changes", () => plan("unchanged"));
  yield see("plan: no changes, again", () => plan("unchanged"));
  const bare = bareClient();
  yield seeBare("a bare client lists everything", bare.listAll);
  yield seeBare("a bare client lists everything again", bare.listAll).then(bare.hangUp);
  yield see("plan: one label", () => relabel("one"));
  yield see("rollout: one label", rollOut);
  yield see("a round of health checks", checkAll);

  await untilQuiet();
  const browser = await launchChromium();
  const page = await browser.newPage({ baseURL: first.url });
  await page.request.post("/api/v1/session", { data: { token: first.token } });
  // Each with what shows that it has its data. The last two have old tenants checked again.
  const pages = {
    "the fleet": ["/fleet", "[role=cell]"],
    "a fleet plan": [`/fleet/plans/${largestPlan}`, "h3 button[aria-expanded]"],
    "a rollout": [`/rollouts/${made.rollout}`, "[data-slug]"],
    "a tenant": ["/tenants/t1", "[role=cell]"],
    health: ["/health", "main:has(h1):not(:has([aria-label=Loading]))"],
    tenants: ["/tenants", "[role=cell]"],
  };
  for (const [name, [path, shown]] of Object.entries(pages)) {
    await report(`page: ${name}`, async () => {
      await page.goto(path);
      await page.locator(shown).first().waitFor({ timeout: 120_000 });
      await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))");
    });
  }
  await browser.close();

  if (KILLS) {
    // Checks that the pages began would otherwise go on beside the plan.
    await first.restart();
    await see("plan, with a replica killed", () => relabel("two"), true);
    await see("rollout, with a replica killed", rollOut, true);
    await see("health checks, with a replica killed", checkAll, true);
    await see("plan after that: no changes", () => plan("unchanged"));
  }
  const errors = replicas.flatMap((replica) => replica.output().match(/^\{"level":"error".*/gm) ?? []);
  if (errors.length > 0) console.log(`The replicas logged ${errors.length} errors, such as ${errors[0].slice(0, 600)}`);
  await Promise.all([first.kill(), second.kill(), closeServers()]);
}

export async function run(): Promise<void> {
  const [command, postgres] = [await builtProduct(), await startPostgres({ durable: true })];
  const measured = SIZES.map(() => new Map<string, number>());
  const fleets = SIZES.map((tenants, at) => measure(tenants, command, postgres, measured[at]));
  // The machine's speed drifts, so each piece of work is timed next to its baseline.
  for (let isDone = false; !isDone; ) for (const fleet of fleets) isDone = Boolean((await fleet.next()).done);
  await postgres.stop();
  for (let at = 1; at < SIZES.length; at++) {
    console.log(`Time for ${SIZES[at]} tenants over that for ${SIZES[at - 1]} (at most 12 for 10 times as many)`);
    console.table(
      Object.fromEntries([...measured[at]].map(([name, ms]) => [name, ratio(ms, measured[at - 1].get(name))])),
    );
  }
}
