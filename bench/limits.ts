// How soon a body past a limit is refused, and how long another caller waits meanwhile, with 1 GB of heap.
import { setTimeout as sleep } from "node:timers/promises";
import { PAST_LIMITS, streamsYaml } from "../tests/api/past-limits.ts";
import { ok, startHeadgate } from "../tests/support/headgate.ts";

const headgate = await startHeadgate({ env: { NODE_OPTIONS: "--max-old-space-size=1024" } });
const { api } = headgate;
await ok(api.put("/tenants/acme", {}));

const accepted = [
  { name: "baseline: 1 resource, accepted", type: "yaml", body: () => streamsYaml(1) },
  { name: "baseline: 20,000 resources, accepted", type: "yaml", body: () => streamsYaml(20_000) },
];

async function timed<T>(call: Promise<T>): Promise<[T, number]> {
  const began = performance.now();
  return [await call, Math.round(performance.now() - began)];
}

const rows = [];
for (const { name, type, body } of [...accepted, ...PAST_LIMITS]) {
  const bytes = Buffer.from(body());
  let answered = false;
  let longestWait = 0;
  const sending = timed(api.put("/tenants/acme/manifests/shop", bytes, { "content-type": `application/${type}` }));
  sending.finally(() => {
    answered = true;
  });
  while (!answered) {
    longestWait = Math.max(longestWait, (await timed(ok(api.get("/settings"))))[1]);
    await sleep(10);
  }
  const [{ status }, ms] = await sending;
  rows.push({ body: name, status, "answer (ms)": ms, "another's longest wait (ms)": longestWait });
}
console.table(rows);
await headgate.stop();
