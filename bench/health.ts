// What health adds to the drift check, and how quickly the console shows 10,000 findings.
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../e2e/support/browser.ts";
import { builtProduct } from "../e2e/support/product.ts";
import { bundleServerWith } from "../scripts/bundle.ts";
import { type Headgate, ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { startNats, type TestAccount, until } from "../tests/support/nats.ts";
import { type Postgres, query, startPostgres } from "../tests/support/postgres.ts";
import { WATCH_FOR_ROWS } from "./console.ts";
import { cpuOf, inParallel, median, milliseconds, ratio } from "./measure.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 1000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 8);
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const STREAMS = Array.from({ length: 10 }, (_, index) => `S${index}`);
const LIMIT = 1000;
/** Reading a page of this many checks those that are over 5 seconds old. */
const PAGE = 80;
/** After this, each check also writes a sample. */
const BETWEEN_ROUNDS_MS = 10_000;

/** For this long, reading the whole fleet checks nobody again. */
const FRESH_MS_PER_TENANT = 60;

const manifest = {
  resources: [
    ...STREAMS.map((name) => ({
      kind: "stream",
      name,
      config: { subjects: [name], max_msgs: LIMIT, discard: "new", storage: "memory" },
      labels: { customer: "${tenant.slug}" },
    })),
    ...STREAMS.slice(0, 2).map((stream) => ({ kind: "consumer", stream, name: "reader" })),
  ],
};

/** The same product, with a check that neither looks at health nor records it. */
async function withoutHealth(command: string): Promise<string> {
  const folder = temporaryFolder();
  cpSync(dirname(command), folder, { recursive: true });
  await bundleServerWith(folder, {
    "fleet/health/looks.ts": "export const healthLooks = () => async () => undefined;",
    "fleet/health/record.ts": "export const recordHealth = async () => {};",
    "nats/listing-once.ts": "export const listingOnce = (servers) => servers;",
  });
  return join(folder, "headgate.js");
}

/** Sets a fleet up once, and gives each command a copy of its database. A check only reads, so they share the accounts. */
async function startFleets(commands: string[], accounts: TestAccount[], postgres?: Postgres): Promise<Headgate[]> {
  const env = { ...(await postgres?.createDatabase()), HEADGATE_DRIFT_INTERVAL: "0" };
  const { api, dataDir, stop } = await startHeadgate({ command: commands[0], env });
  await ok(api.put("/blueprints/main", manifest));
  await inParallel([...accounts.entries()], 32, async ([index, { profile }]) => {
    await ok(api.put(`/tenants/t${index}`, { blueprints: ["main"] }));
    await ok(api.put(`/tenants/t${index}/connections/default`, profile));
  });
  await ok(api.post(`/fleet/plans/${(await ok(api.post("/fleet/plans", {}))).id}/apply`));
  await stop();
  const fleets = [];
  for (const [index, command] of commands.entries()) {
    const copy = temporaryFolder();
    cpSync(dataDir, copy, { recursive: true });
    const url = env.HEADGATE_DATABASE_URL;
    const name = url?.split("/").at(-1);
    if (url) await query(url, `CREATE DATABASE ${name}_${index} TEMPLATE ${name}`);
    const database = url && { HEADGATE_DATABASE_URL: `${url}_${index}` };
    fleets.push(await startHeadgate({ command, dataDir: copy, env: { ...env, ...database } }));
  }
  return fleets;
}

/** Reads each page twice: once to have its tenants checked, and once to learn what reading alone costs. */
async function checkAll({ api, pid }: Headgate) {
  const cost = { ms: 0, cpu: 0 };
  for (let cursor: string | null = ""; cursor !== null; ) {
    const path: string = `/fleet/status?limit=${PAGE}&cursor=${cursor}`;
    for (const sign of [1, -1]) {
      const cpu = cpuOf(pid);
      const ms = await milliseconds(async () => {
        let page = await ok(api.get(path));
        while (page.items.some(({ outdated }: { outdated: boolean }) => outdated)) page = await ok(api.get(path));
        cursor = page.nextCursor;
      });
      cost.ms += sign * ms;
      cost.cpu += sign * (cpuOf(pid) - cpu);
    }
  }
  return cost;
}

async function compareChecks(ours: Headgate, baseline: Headgate, accounts: TestAccount[]): Promise<string> {
  const rounds = [];
  // The first two rounds dial, resolve and warm the new processes up, and are not counted.
  for (let round = -1; round <= ROUNDS; round++) {
    await inParallel(accounts, 16, ({ js }) => js.publish("S0"));
    if (round >= 0) await sleep(BETWEEN_ROUNDS_MS);
    const early = round % 2 === 1 ? await checkAll(ours) : undefined;
    const drift = await checkAll(baseline);
    if (round > 0) rounds.push({ drift, both: early ?? (await checkAll(ours)) });
    else await checkAll(ours);
  }
  const of = (figure: (round: (typeof rounds)[number]) => number) => median(rounds.map(figure));
  const [time, cpu] = (["ms", "cpu"] as const).map((key) => of(({ both, drift }) => ratio(both[key], drift[key])));
  const [alone, together] = [of(({ drift }) => drift.ms), of(({ both }) => both.ms)].map(Math.round);
  return `drift alone ${alone} ms, with health ${together} ms: ${time}× the time, ${cpu}× the server's CPU`;
}

async function timeHealthPage({ api, url, token }: Headgate, accounts: TestAccount[]): Promise<string> {
  await inParallel(accounts, 16, ({ js }) => Promise.all(STREAMS.map((name) => js.publish(name))));
  await ok(api.patch("/settings", { defaultAlerts: { fill: 1 / LIMIT } }));
  const read = () => ok(api.get("/fleet/health?limit=10000"));
  await until(async () => (await read()).unchecked === 0, "the checks", 600_000);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ baseURL: url });
    await page.request.post("/api/v1/session", { data: { token } });
    await page.addInitScript(WATCH_FOR_ROWS);
    const open = async (path: string) => {
      const times = [];
      for (let repeat = 0; repeat < 5; repeat++) {
        await page.goto(path);
        times.push(await page.evaluate<number>("usable"));
      }
      return Math.round(median(times));
    };
    const [all, one] = [await open("/health"), await open("/tenants/t0/health")];
    await page.goto("about:blank");
    await sleep(Math.max(BETWEEN_ROUNDS_MS, TENANTS * FRESH_MS_PER_TENANT));
    await page.goto("/health");
    const whileChecking = Math.round(await page.evaluate<number>("usable"));
    const { items } = await read();
    return `${items.length} findings are usable after ${all} ms, or ${whileChecking} ms when that has every tenant checked again; one tenant's 10 after ${one} ms`;
  } finally {
    await browser.close();
  }
}

export async function run(): Promise<void> {
  const command = await builtProduct();
  const baselineCommand = await withoutHealth(command);
  for (const database of DATABASES) {
    const nats = await startNats({ accounts: TENANTS });
    const postgres = database === "postgres" ? await startPostgres() : undefined;
    const accounts: TestAccount[] = [];
    while (accounts.length < TENANTS) accounts.push(await nats.account());
    const [ours, baseline] = await startFleets([command, baselineCommand], accounts, postgres);
    try {
      console.log(`${TENANTS} tenants, ${database}: ${await compareChecks(ours, baseline, accounts)}`);
      await baseline.stop();
      console.log(`  ${await timeHealthPage(ours, accounts)}`);
    } finally {
      await Promise.all([ours.kill(), baseline.kill(), nats.close()]);
      await postgres?.stop();
    }
  }
}
