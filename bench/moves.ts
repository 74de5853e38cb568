// A stream moves between two servers that are not connected, under 1,000 publishes a second, beside a bare snapshot and restore.
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { startNats, type TestAccount } from "../tests/support/nats.ts";
import { bareRestore, bareSave } from "./bare-snapshots.ts";
import { cpuOf, fromRest, inParallel, memoryOf, percentile, ratio, showRounds } from "./measure.ts";

const SIZES = (process.env.BENCH_MOVE_MEGABYTES || "100,5000").split(",").map(Number);
const ROUNDS = Number(process.env.BENCH_ROUNDS || 3);
const MESSAGE_BYTES = Number(process.env.BENCH_MESSAGE_BYTES || 16_000);
const PER_SECOND = 1000;
const PATIENT = { timeout: 600_000 };
const LIVE = randomBytes(200);

/** Publishes at a steady rate during `work`. A message that nobody takes goes to the other server, until one does. */
async function publishing(accounts: TestAccount[], work: () => Promise<unknown>) {
  const [sequences, underWay, waits] = [new Set<number>(), new Set<Promise<void>>(), [] as number[]];
  let [going, door, refused, sent] = [true, 0, 0, 0];
  async function publish() {
    const began = performance.now();
    for (let tries = 1; ; tries++) {
      const tried = door;
      const reply = await (accounts[tried] as TestAccount).client.request("big", LIVE, PATIENT).catch(() => undefined);
      if (reply) {
        sequences.add(reply.json<{ seq: number }>().seq);
        waits.push(performance.now() - began);
        if (tries > 1) refused = Math.max(refused, performance.now() - began);
        return;
      }
      if (door === tried) door = (door + 1) % accounts.length;
      await sleep(20);
    }
  }
  async function pace() {
    for (const began = performance.now(); going; await sleep(5)) {
      for (; sent < ((performance.now() - began) * PER_SECOND) / 1000; sent++) {
        const one: Promise<void> = publish().then(() => void underWay.delete(one));
        underWay.add(one);
      }
    }
  }
  const took = await fromRest(() => Promise.all([pace(), work().finally(() => (going = false))]));
  await Promise.all(underWay);
  if (sequences.size !== sent) throw new Error(`${sent} publishes got ${sequences.size} sequence numbers.`);
  // The longest wait grows with the number of publishes, whatever is done meanwhile. That of one in a thousand does not.
  return { took, longest: percentile(waits, 1), rare: percentile(waits, 0.999), refused, sent };
}

async function measure(megabytes: number) {
  const [old, own, headgate] = await Promise.all([
    startNats({ accounts: 1 }),
    startNats({ accounts: 1 }),
    startHeadgate(),
  ]);
  const [from, to] = [await old.account(), await own.account()];
  const { api } = headgate;
  const apply = async (plan: { id: string }) => {
    let run = await ok(api.post(`/plans/${plan.id}/apply?wait=0`, { acknowledge: ["interruption:*"] }));
    while (!run.endedAt) run = await ok(api.get(`/runs/${run.id}?wait=60`));
    if (run.status !== "succeeded") throw new Error(run.error.detail);
  };
  const move = async (connection: string) => apply(await ok(api.post("/tenants/acme/move", { to: connection })));
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", from.profile));
  await ok(api.put("/tenants/acme/connections/own", to.profile));
  const resources = [
    { kind: "stream", name: "BIG", config: { subjects: ["big"] } },
    { kind: "consumer", stream: "BIG", name: "reader" },
  ];
  await ok(api.post("/tenants/acme/apply", { draft: { manifests: { app: { resources } } } }));
  // A server that has been running has compiled all this.
  await move("own");
  await move("default");

  const count = Math.round((megabytes * 1e6) / MESSAGE_BYTES);
  // Random bytes, so that the server's compression spares nobody any work.
  await inParallel(Array(count).fill(0), 64, () => from.js.publish("big", randomBytes(MESSAGE_BYTES), PATIENT));

  // The bare client has the same publisher beside it, and leaves behind what that sends.
  const file = join(temporaryFolder(), "bare");
  const bare = await publishing([from], async () => bareRestore(to, "BIG", file, await bareSave(from, "BIG", file)));
  rmSync(file);
  await to.request("STREAM.DELETE.BIG", undefined, PATIENT.timeout);

  // Linux then counts the peak from here.
  writeFileSync(`/proc/${headgate.pid}/clear_refs`, "5");
  const [before, cpuBefore] = [memoryOf(headgate.pid).now, cpuOf(headgate.pid)];
  const moved = await publishing([from, to], () => move("own"));
  const [grown, cpu] = [memoryOf(headgate.pid).peak - before, cpuOf(headgate.pid) - cpuBefore];
  const [{ state }, expected] = [await to.request("STREAM.INFO.BIG"), count + bare.sent + moved.sent];
  if (state.messages !== expected) throw new Error(`The copy has ${state.messages} of ${expected} messages.`);
  await Promise.all([headgate.stop(), old.close(), own.close()]);
  rmSync(headgate.dataDir, { recursive: true });

  const seconds = (ms: number) => Number((ms / 1000).toFixed(2));
  return {
    "refused for (s)": seconds(moved.refused),
    "p99.9 (s)": seconds(moved.rare),
    "bare's p99.9": seconds(bare.rare),
    "longest wait (s)": seconds(moved.longest),
    "bare's longest": seconds(bare.longest),
    "move (s)": seconds(moved.took),
    "its CPU (s)": seconds(cpu),
    "bare (s)": seconds(bare.took),
    "times bare": ratio(moved.took, bare.took),
    "memory grew (MB)": grown,
  };
}

for (const megabytes of SIZES) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await measure(megabytes));
  console.log(`${megabytes} MB`);
  showRounds(rounds);
}
