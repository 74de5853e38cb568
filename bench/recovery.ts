// Recovering a fleet on an erased server, beside a bare client that restores archives of the same streams.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { connect, rawRequests, startNats, type TestAccount, until } from "../tests/support/nats.ts";
import { bareRestore, bareSave } from "./bare-snapshots.ts";
import { cpuOf, fromRest, inParallel, median, memoryOf, milliseconds, ratio } from "./measure.ts";

const TENANTS = Number(process.env.BENCH_TENANTS || 200);
const STREAM_MEGABYTES = Number(process.env.BENCH_STREAM_MEGABYTES || 2);
const ROUNDS = Number(process.env.BENCH_ROUNDS || 5);
const STREAMS = ["ORDERS", "EVENTS"];
const MESSAGE_BYTES = 16_000;
const MESSAGES = Math.ceil((STREAM_MEGABYTES * 1e6) / MESSAGE_BYTES);
const WIDTH = 16;

const [nats, headgate] = await Promise.all([startNats({ accounts: TENANTS }), startHeadgate()]);
const [{ api, pid }, folder] = [headgate, temporaryFolder()];
const accounts = await Promise.all(Array.from({ length: TENANTS }, () => nats.account()));
const streams = accounts.flatMap((account) =>
  STREAMS.map((name) => ({ account, name, file: join(folder, `${account.name}-${name}`), saved: {} })),
);

async function onboard({ name, profile }: TestAccount) {
  const path = `/tenants/${name.toLowerCase()}`;
  const resources = STREAMS.flatMap((stream) => [
    { kind: "stream", name: stream },
    { kind: "consumer", stream, name: "worker" },
  ]);
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, profile));
  await ok(api.post(`${path}/apply`, { draft: { manifests: { main: { resources } } } }));
}

async function backUp() {
  await ok(api.patch("/settings", { defaultBackup: true }));
  const isDone = async () =>
    (await ok(api.get("/fleet/backups?limit=1000"))).items.every(({ backedUp }) => backedUp === STREAMS.length);
  await until(async () => (await isDone()) || new Promise((resolve) => setTimeout(resolve, 500)), "backups", 3_600_000);
}

async function recover() {
  const { id } = await ok(api.post("/fleet/plans", { mode: "recover" }));
  let rollout = await ok(api.post(`/fleet/plans/${id}/apply?wait=0`, {}));
  while (!rollout.endedAt) rollout = await ok(api.get(`/rollouts/${rollout.id}?wait=50`));
}

/** The server is new, so it logs in to each account, as Headgate has to. */
async function restoreBare() {
  const clients = new Map();
  await inParallel(streams, WIDTH, async ({ account, name, file, saved }) => {
    const { user, password: pass } = account.profile.auth;
    if (!clients.has(user))
      clients.set(user, connect({ servers: nats.url, user, pass, reconnect: false, noAsyncTraces: true }));
    const client = await clients.get(user);
    await bareRestore({ client, request: rawRequests(client) }, name, file, saved);
  });
}

async function onErasedServer(work: () => Promise<unknown>) {
  await nats.lose();
  await nats.start();
  const taken = await fromRest(work);
  await inParallel(streams, WIDTH, async ({ account, name }) => {
    const { state } = await account.request(`STREAM.INFO.${name}`);
    if (state.messages !== MESSAGES || state.consumer_count !== 1) throw new Error(`${name} did not come back whole.`);
  });
  return taken;
}

await inParallel(accounts, WIDTH, onboard);
await inParallel(streams, WIDTH, async (stream) => {
  const { account, name, file } = stream;
  for (let left = MESSAGES; left > 1; left--) account.client.publish(name, randomBytes(MESSAGE_BYTES));
  await account.js.publish(name, randomBytes(MESSAGE_BYTES), { timeout: 600_000 });
  stream.saved = await bareSave(account, name, file);
});
const seconds = (ms: number) => Number((ms / 1000).toFixed(2));
console.log(`Backing up ${TENANTS} tenants took ${seconds(await milliseconds(backUp))} s.`);

const rows = [];
while (rows.length < ROUNDS) {
  const bare = await onErasedServer(restoreBare);
  const cpuBefore = cpuOf(pid);
  const ours = await onErasedServer(recover);
  rows.push({
    "recover (s)": seconds(ours),
    "bare (s)": seconds(bare),
    "times bare": ratio(ours, bare),
    "Headgate's CPU (s)": seconds(cpuOf(pid) - cpuBefore),
    "peak memory (MB)": memoryOf(pid).peak,
  });
}
console.table(rows);
console.log(`The median is ${median(rows.map((row) => row["times bare"]))} times the bare client.`);
await Promise.all([headgate.stop(), nats.close()]);
