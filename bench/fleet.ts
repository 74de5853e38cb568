// A fleet through the HTTP API, beside a bare client on 16 connections at once. No two tenants' definitions are the
// same, and every account takes messages between one look at it and the next.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Headgate, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, type TestAccount, type TestNats } from "../tests/support/nats.ts";
import { type Postgres, startPostgres } from "../tests/support/postgres.ts";
import { listStreams, streamsManifest, writeStreams } from "./bare.ts";
import { cpuOf, fromRest, inParallel, median, memoryOf, milliseconds, percentile, ratio } from "./measure.ts";

const WIDTH = 16;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 4);
const SHAPES = (process.env.BENCH_FLEETS ?? "100x100,1000x10,100x10,10x10").split(",");
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const GET_EVERY_MS = 20;
const GETS = 400;

type Figures = Record<string, number>;
type Work = () => Promise<unknown>;
type Client = TestAccount["client"];

/** The machine's speed drifts, so each piece of work is timed next to its baseline. Rounds take turns at going first. */
function besideIn(round: number, { pid }: Headgate, traffic: Work) {
  return async (name: string, bare: Work, ours: Work, times = 1): Promise<Figures> => {
    const pairs: Figures[] = [];
    while (pairs.length < times) {
      await traffic();
      const cpuBefore = cpuOf(pid);
      const early = round % 2 === 1 ? await fromRest(ours) : undefined;
      const baseline = await fromRest(bare);
      const taken = early ?? (await fromRest(ours));
      pairs.push({
        [name]: taken,
        [`${name} bare`]: baseline,
        [`${name} ratio`]: ratio(taken, baseline),
        [`${name} cpu`]: cpuOf(pid) - cpuBefore,
      });
    }
    return { ...medians(pairs), [`${name} once`]: pairs[0][name] };
  };
}

function medians(rounds: Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(rounds[0] ?? {}).map((key) => [key, median(rounds.map((round) => round[key]))]),
  );
}

/** Accounts that each have a stream which Headgate does not manage, so that they take messages from the start. */
async function busyAccounts(nats: TestNats, count: number): Promise<TestAccount[]> {
  const accounts: TestAccount[] = [];
  while (accounts.length < count) accounts.push(await nats.account());
  await inParallel(accounts, WIDTH, ({ jsm }) => jsm.streams.add({ name: "EVENTS", subjects: ["events"] }));
  return accounts;
}

const publishTo = (accounts: TestAccount[]) => inParallel(accounts, WIDTH, ({ js }) => js.publish("events"));

async function addTenants({ api }: Headgate, accounts: TestAccount[], streams: number) {
  await ok(api.put("/settings", { defaultLabels: { team: "shop" } }));
  await ok(api.put("/blueprints/main", { ...streamsManifest(streams), defaultLabels: { customer: "${tenant.slug}" } }));
  await inParallel([...accounts.entries()], 8, async ([index, { profile }]) => {
    await ok(api.put(`/tenants/t${index}`, { blueprints: ["main"] }));
    await ok(api.put(`/tenants/t${index}/connections/default`, profile));
  });
}

/** Asks for one tenant at a steady rate, answered or not, while it does `first` and then `again` until it has enough. */
async function waitsDuring({ api }: Headgate, first: Work, again?: Work): Promise<number[]> {
  let working = true;
  const waits: Promise<number>[] = [];
  const work = async () => {
    await first();
    while (again && waits.length < GETS) await again();
  };
  const done = work().finally(() => {
    working = false;
  });
  for (; working; await sleep(GET_EVERY_MS)) waits.push(milliseconds(() => ok(api.get("/tenants/t0"))));
  await done;
  return Promise.all(waits);
}

async function measure(shape: string, postgres: Postgres | undefined, round: number): Promise<Figures> {
  const [tenants, streams] = shape.split("x").map((part) => Number.parseInt(part, 10));
  const [nats, bareNats] = [await startNats({ accounts: tenants }), await startNats({ accounts: tenants })];
  const [accounts, bareAccounts] = [await busyAccounts(nats, tenants), await busyAccounts(bareNats, tenants)];
  const bare = (work: (client: Client) => Promise<void>) => () =>
    inParallel(bareAccounts, WIDTH, ({ client }) => work(client));

  const headgate = await startHeadgate({ env: await postgres?.createDatabase() });
  const idle = memoryOf(headgate.pid).now;
  const beside = besideIn(round, headgate, () => publishTo(accounts));
  await addTenants(headgate, accounts, streams);
  const planFleet = async (action: string, body = {}) => {
    const plan = await ok(headgate.api.post("/fleet/plans", body));
    if (plan.summary[action] === tenants * streams) return plan;
    throw new Error(`Expected only ${action}: ${JSON.stringify(plan.groups[0]).slice(0, 500)}`);
  };
  const replan = () => planFleet("unchanged");
  const relabel = (team: string) => planFleet("update", { draft: { settings: { defaultLabels: { team } } } });
  const apply = ({ id }: { id: string }) => ok(headgate.api.post(`/fleet/plans/${id}/apply`));

  const creates = await planFleet("create");
  const timings = {
    ...(await beside(
      "create",
      bare((client) => writeStreams(client, "CREATE", streams, "shop")),
      () => apply(creates),
    )),
    ...(await beside("plan", bare(listStreams), replan, 7)),
    ...(await beside(
      "label",
      () => publishTo(bareAccounts).then(bare((client) => writeStreams(client, "UPDATE", streams, "new"))),
      async () => {
        const plan = await relabel("new");
        await publishTo(accounts);
        await apply(plan);
      },
    )),
  };
  await bareNats.close();
  execFileSync("sync");
  const get = percentile(await waitsDuring(headgate, () => replan().then(() => relabel("next")), replan), 0.99);
  const last = await relabel("last");
  const getInRollout = percentile(await waitsDuring(headgate, () => apply(last)), 0.99);
  const { now, peak } = memoryOf(headgate.pid);
  await headgate.restart();
  const first = await milliseconds(replan);
  await Promise.all([headgate.kill(), nats.close()]);
  return { ...timings, first, get, getInRollout, idle, resident: now, peak };
}

function rowOf(rounds: Figures[]) {
  const figures = medians(rounds);
  const each = (key: string) => rounds.map((round) => round[key]);
  const range = (key: string) => `${Math.min(...each(key))}–${Math.max(...each(key))}`;
  const cell = (key: string) =>
    `${Math.round(figures[key])}, ${Math.round(figures[`${key} bare`])}: ${figures[`${key} ratio`]} (${range(`${key} ratio`)})`;
  return {
    "no changes (≤ 3)": cell("plan"),
    "creates (≤ 1.5)": cell("create"),
    "one label (≤ 2)": cell("label"),
    "CPU ms of those three": ["plan", "create", "label"].map((key) => figures[`${key} cpu`]).join(", "),
    "first plan after an apply, a start": `${Math.round(figures["plan once"])}, ${Math.round(figures.first)}`,
    "GET p99 in plans (≤ 100), in a rollout": `${Math.round(figures.get)}, ${Math.round(figures.getInRollout)}`,
    "MB idle, after, peak": `${figures.idle}, ${figures.resident}, ${figures.peak}`,
  };
}

/** How the time and the memory above idle grow, from each shape to the one with ten times its tenants. */
function growthOf(measured: Map<string, Figures>) {
  const table = {};
  for (const [name, small] of measured) {
    const large = measured.get(name.replace("x", "0x"));
    if (!large) continue;
    table[`10 times ${name}`] = {
      "no changes (≤ 12)": ratio(large.plan, small.plan),
      "creates (≤ 12)": ratio(large.create, small.create),
      "one label (≤ 12)": ratio(large.label, small.label),
      "memory (≤ 10)": ratio(large.peak - large.idle, small.peak - small.idle),
    };
  }
  return table;
}

export async function run(): Promise<void> {
  const postgres = DATABASES.includes("postgres") ? await startPostgres({ durable: true }) : undefined;
  console.log("Tenants x streams. Milliseconds of Headgate and the bare client, and their ratio with its range.");
  const measured = new Map<string, Figures>();
  for (const shape of SHAPES) {
    const table = {};
    for (const name of DATABASES) {
      const rounds: Figures[] = [];
      const server = name === "postgres" ? postgres : undefined;
      while (rounds.length < ROUNDS) rounds.push(await measure(shape, server, rounds.length));
      table[`${shape} ${name}`] = rowOf(rounds);
      measured.set(`${shape} ${name}`, medians(rounds));
    }
    console.table(table);
  }
  console.table(growthOf(measured));
  await postgres?.stop();
}
