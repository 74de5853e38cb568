// How soon a body past a limit is refused, and how long another caller waits meanwhile, with 1 GB of heap.
import { setTimeout as sleep } from "node:timers/promises";
import { PAST_LIMITS, send, streamsYaml } from "../tests/api/past-limits.ts";
import { type Http, ok, startHeadgate } from "../tests/support/headgate.ts";
import { milliseconds } from "./measure.ts";

const ACCEPTED = [
  { name: "baseline: 20,000 resources, accepted", type: "yaml", status: 201, body: () => streamsYaml(20_000) },
  { name: "baseline: 1 resource, accepted", type: "yaml", status: 200, body: () => streamsYaml(1) },
];

async function measure(api: Http, sample: (typeof ACCEPTED)[number]) {
  const bytes = Buffer.from(sample.body());
  let answered = false;
  let longestWait = 0;
  const sending = milliseconds(async () => {
    const { status, text } = await send(api, sample, bytes).finally(() => {
      answered = true;
    });
    if (status !== sample.status) throw new Error(`${sample.name}: ${status} ${text.slice(0, 300)}`);
  });
  while (!answered) {
    longestWait = Math.max(longestWait, await milliseconds(() => ok(api.get("/settings"))));
    await sleep(10);
  }
  return {
    status: sample.status,
    "answer ms": Math.round(await sending),
    "another's longest wait ms": Math.round(longestWait),
  };
}

export async function run(): Promise<void> {
  const headgate = await startHeadgate({ env: { NODE_OPTIONS: "--max-old-space-size=1024" } });
  await ok(headgate.api.put("/tenants/acme", {}));
  const rows: Record<string, object> = {};
  for (const sample of [...ACCEPTED, ...PAST_LIMITS]) rows[sample.name] = await measure(headgate.api, sample);
  console.table(rows);
  await headgate.kill();
}
