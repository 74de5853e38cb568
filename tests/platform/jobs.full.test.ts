import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { EVENTS_RESUMED, openPlatform, readConfig } from "../../apps/api/src/platform/index.ts";
import { copyBlankDatabase, temporaryFolder } from "../support/headgate.ts";
import { startPostgres } from "../support/postgres.ts";

// The migrations and the database's thread are found beside the bundle.
vi.mock("../../apps/api/src/platform/assets.ts", () => ({
  assetPath: (name) => join(dirname(process.env.HEADGATE_TEST_COMMAND), name),
}));

const postgres = await startPostgres();
afterAll(() => postgres.stop());

const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const aborted = (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve));

async function newConfig(kind) {
  const config = { ...readConfig({ dataDir: temporaryFolder() }), logLevel: "silent", secretKey: Buffer.alloc(32) };
  if (kind === "embedded") await copyBlankDatabase(config.dataDir);
  return {
    ...config,
    databaseUrl: kind === "embedded" ? undefined : (await postgres.createDatabase()).HEADGATE_DATABASE_URL,
  };
}

async function close(platform) {
  await platform.jobs.stop();
  await platform.close();
}

describe.each(["embedded", "postgres"])("on %s", (kind) => {
  let config: Awaited<ReturnType<typeof newConfig>>;
  let platform: Awaited<ReturnType<typeof openPlatform>>;
  beforeAll(async () => {
    config = await newConfig(kind);
    platform = await openPlatform(config);
  });
  afterAll(() => close(platform));

  test("a job exists only if its transaction commits", async () => {
    const { jobs, db } = platform;
    const seen = [];
    await jobs.work("commit", { concurrency: 1 }, async ({ n }) => void seen.push(n));
    const undone = db.$transaction(async (tx) => {
      await jobs.enqueue("commit", { n: 1 }, { tx });
      throw new Error("undone");
    });
    await expect(undone).rejects.toThrow("undone");
    await db.$transaction((tx) => jobs.enqueue("commit", { n: 2 }, { tx }));
    await eventually(() => seen).toEqual([2]);
  });

  test("a slow job holds one place, and no more run than there are places", async () => {
    const gate = new AbortController();
    const counts = { running: 0, most: 0, done: 0 };
    await platform.jobs.work("places", { concurrency: 3 }, async ({ slow }) => {
      counts.most = Math.max(counts.most, ++counts.running);
      await (slow ? aborted(gate.signal) : platform.db.tenant.count());
      counts.running--;
      counts.done++;
    });
    await platform.jobs.enqueue("places", { slow: true });
    await Promise.all(Array.from({ length: 20 }, () => platform.jobs.enqueue("places", {})));
    await eventually(() => counts.done).toBe(20);
    expect(counts.running).toBe(1);
    expect(counts.most).toBeLessThanOrEqual(3);
    gate.abort();
  });

  test("a delayed job waits, and a failed one is tried again", async () => {
    const times = [];
    await platform.jobs.work("later", { concurrency: 1 }, async () => {
      if (times.push(Date.now()) === 1) throw new Error("once");
    });
    const due = Date.now() + 500;
    await platform.jobs.enqueue("later", {}, { delayMs: 500 });
    await eventually(() => times.length).toBe(2);
    expect(times[0]).toBeGreaterThanOrEqual(due);
  });

  test("a job that a stop cuts short runs after the next start", async () => {
    let starts = 0;
    await platform.jobs.work("cut", { concurrency: 1 }, async (_data, signal) => {
      starts++;
      throw await aborted(signal);
    });
    await platform.jobs.enqueue("cut", {});
    await eventually(() => starts).toBe(1);
    await close(platform);
    platform = await openPlatform(config);
    await platform.jobs.work("cut", { concurrency: 1 }, async () => void starts++);
    await eventually(() => starts).toBe(2);
  });

  test("a job that a dead process held runs again", async () => {
    let starts = 0;
    await platform.db.$executeRaw`INSERT INTO pgboss.job (name, data, state, started_on, expire_in)
      VALUES ('commit', '{}', 'active', now(), '1 second')`;
    await close(platform);
    platform = await openPlatform(config);
    await platform.jobs.work("commit", { concurrency: 1 }, async () => void starts++);
    await eventually(() => starts).toBe(1);
  });
});

test("each replica hears an event once, also after PostgreSQL restarts", async () => {
  const config = await newConfig("postgres");
  const replicas = [await openPlatform(config), await openPlatform(config)];
  const heard = [[], []];
  let resumed = 0;
  for (const [index, { events }] of replicas.entries()) {
    events.subscribe("news", (payload) => heard[index].push(payload));
    events.subscribe(EVENTS_RESUMED, () => resumed++);
  }
  replicas[0].events.publish("news", 1);
  await eventually(() => heard).toEqual([[1], [1]]);
  await postgres.restart();
  await eventually(() => resumed).toBe(2);
  await replicas[1].db.$transaction((tx) => replicas[1].events.publishOnCommit(tx, "news", 2));
  await eventually(() => heard).toEqual([
    [1, 2],
    [1, 2],
  ]);
  await Promise.all(replicas.map(close));
});
