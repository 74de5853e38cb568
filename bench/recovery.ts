// Recovering a fleet on an erased server, beside a bare client that restores archives of the same streams.
import { randomBytes, randomInt, randomUUID } from "node:crypto";
import { join } from "node:path";
import { type Http, ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { connect, rawRequests, startNats, type TestAccount, until } from "../tests/support/nats.ts";
import { bareRestore, bareSave } from "./bare-snapshots.ts";
import { cpuOf, fromRest, inParallel, memoryOf, milliseconds, ratio, showRounds } from "./measure.ts";

const TENANTS = Number(process.env.BENCH_TENANTS || 200);
const STREAM_BYTES = Number(process.env.BENCH_STREAM_MEGABYTES || 2) * 1e6;
const ROUNDS = Number(process.env.BENCH_ROUNDS || 5);
const STREAMS = ["ORDERS", "EVENTS"];
const WIDTH = 16;

const newOrder = () =>
  JSON.stringify({
    id: randomUUID(),
    placedAt: new Date().toISOString(),
    lines: Array.from({ length: 12 }, () => ({ product: randomUUID(), count: randomInt(9), cents: randomInt(1e5) })),
  });

/** The customer of rank n holds an nth of what the first does. The ranks are spread over the tenants' order. */
function byRank(index: number): number {
  const all = Array.from({ length: TENANTS }, (_, at) => 1 / (at + 1)).reduce((sum, share) => sum + share);
  return TENANTS / all / (((index * 7919 + (TENANTS >> 1)) % TENANTS) + 1);
}

/** Both hold the same bytes. `sizeOf` is a tenant's size over the average. */
const FLEETS = {
  orders: { newMessage: newOrder, sizeOf: byRank },
  // The least work for NATS, and the most bytes for Headgate.
  random: { newMessage: () => randomBytes(16_000), sizeOf: () => 1 },
};

async function onboard(api: Http, { name, profile }: TestAccount) {
  const path = `/tenants/${name.toLowerCase()}`;
  const resources = STREAMS.flatMap((stream) => [
    { kind: "stream", name: stream },
    { kind: "consumer", stream, name: "worker" },
  ]);
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, profile));
  await ok(api.post(`${path}/apply`, { draft: { manifests: { main: { resources } } } }));
}

/** Gives how many messages that took. */
async function fill({ client, js }: TestAccount, stream: string, bytes: number, newMessage) {
  const count = Math.ceil(bytes / newMessage().length);
  for (let left = count - 1; left >= 0; left--) {
    if (left % 500 > 0) client.publish(stream, newMessage());
    else await js.publish(stream, newMessage(), { timeout: 600_000 });
  }
  return count;
}

async function backUp(api: Http) {
  await ok(api.patch("/settings", { defaultBackup: true }));
  const isDone = async () =>
    (await ok(api.get("/fleet/backups?limit=1000"))).items.every(({ backedUp }) => backedUp === STREAMS.length);
  await until(async () => (await isDone()) || new Promise((resolve) => setTimeout(resolve, 500)), "backups", 3_600_000);
}

async function recover(api: Http) {
  const { id } = await ok(api.post("/fleet/plans", { mode: "recover" }));
  let rollout = await ok(api.post(`/fleet/plans/${id}/apply?wait=0`, {}));
  while (!rollout.endedAt) rollout = await ok(api.get(`/rollouts/${rollout.id}?wait=50`));
}

/** The server is new, so it logs in to each account, as Headgate has to. */
async function restoreBare(url: string, streams) {
  const clients = new Map();
  await inParallel(streams, WIDTH, async ({ account, name, file, saved }) => {
    const { user, password: pass } = account.profile.auth;
    if (!clients.has(user))
      clients.set(user, connect({ servers: url, user, pass, reconnect: false, noAsyncTraces: true }));
    const client = await clients.get(user);
    await bareRestore({ client, request: rawRequests(client) }, name, file, saved);
  });
}

const seconds = (ms: number) => Number((ms / 1000).toFixed(2));

async function measure({ newMessage, sizeOf }) {
  const [nats, headgate] = await Promise.all([startNats({ accounts: TENANTS }), startHeadgate()]);
  const [{ api, pid }, folder] = [headgate, temporaryFolder()];
  const accounts = await Promise.all(Array.from({ length: TENANTS }, () => nats.account()));
  const streams = accounts.flatMap((account, index) =>
    STREAMS.map((name) => ({ account, name, file: join(folder, `${account.name}-${name}`), size: sizeOf(index) })),
  );
  await inParallel(accounts, WIDTH, (account) => onboard(api, account));
  await inParallel(streams, WIDTH, async (stream) => {
    const { account, name, file, size } = stream;
    stream.messages = await fill(account, name, size * STREAM_BYTES, newMessage);
    stream.saved = await bareSave(account, name, file);
  });
  console.log(`Backing up ${TENANTS} tenants took ${seconds(await milliseconds(() => backUp(api)))} s.`);

  async function onErasedServer(work: () => Promise<unknown>) {
    await nats.lose();
    await nats.start();
    const cpuBefore = cpuOf(pid);
    const timing = { took: await fromRest(work), cpu: cpuOf(pid) - cpuBefore };
    await inParallel(streams, WIDTH, async ({ account, name, messages }) => {
      const { state } = await account.request(`STREAM.INFO.${name}`);
      if (state.messages !== messages || state.consumer_count !== 1) throw new Error(`${name} is not whole.`);
    });
    return timing;
  }

  const rounds = [];
  while (rounds.length < ROUNDS) {
    const bare = await onErasedServer(() => restoreBare(nats.url, streams));
    const ours = await onErasedServer(() => recover(api));
    rounds.push({
      "recover (s)": seconds(ours.took),
      "bare (s)": seconds(bare.took),
      "times bare": ratio(ours.took, bare.took),
      "Headgate's CPU (s)": seconds(ours.cpu),
      "peak memory (MB)": memoryOf(pid).peak,
    });
  }
  await Promise.all([headgate.stop(), nats.close()]);
  return rounds;
}

for (const name of process.env.BENCH_FLEETS?.split(",") ?? Object.keys(FLEETS)) {
  console.log(name);
  const rounds = await measure(FLEETS[name]);
  showRounds(rounds);
}
