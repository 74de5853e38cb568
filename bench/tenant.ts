// One tenant: a plan with no changes beside a bare listing, and how resolving and planning grow.
import {
  type Answer,
  plan,
  type Question,
  resolve,
  settingsSchema,
  tenantSchema,
} from "../packages/shared/src/index.ts";
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { listStreams, streamKeys, streamsManifest } from "./bare.ts";
import { medianOf, milliseconds, ratio } from "./measure.ts";

async function planWithNoChanges() {
  const [nats, headgate] = await Promise.all([startNats({ accounts: 1 }), startHeadgate()]);
  const { api } = headgate;
  const { client, profile } = await nats.account();
  await ok(api.put("/tenants/acme", { defaultLabels: { team: "shop" } }));
  await ok(api.put("/tenants/acme/connections/default", profile));
  await ok(api.post("/tenants/acme/apply", { draft: { manifests: { main: streamsManifest(1000) } } }));
  const replan = async () => {
    const { status } = await ok(api.post("/tenants/acme/plans"));
    if (status !== "empty") throw new Error(`The plan is ${status}.`);
  };
  const [bare, ours] = [await medianOf(21, () => listStreams(client)), await medianOf(21, replan)];
  await headgate.restart();
  const first = await milliseconds(replan);
  console.table({
    "1,000 streams, no changes": {
      "bare ms": Math.round(bare),
      "Headgate ms": Math.round(ours),
      ratio: ratio(ours, bare),
      "at most": 10,
    },
    "the same, first after a start": {
      "bare ms": Math.round(bare),
      "Headgate ms": Math.round(first),
      ratio: ratio(first, bare),
    },
  });
  await Promise.all([headgate.kill(), nats.close()]);
}

/** Wildcard subjects, a select for every tenth stream, and consumers: the parts that could grow as a square. */
function manifestOf(size: number) {
  const groups = streamKeys(size / 10);
  const stream = (member: number) => ({
    kind: "stream",
    forEach: "${vars.groups}",
    name: `S\${each.key}_${member}`,
    config: { subjects: [`s.\${each.key}.${member}.>`, `t.*.\${each.key}.${member}`] },
    labels: { group: "${each.key}" },
    protect: '${each.key == "0"}',
  });
  const sources = [{ select: { labels: { group: "${each.key}" } } }, { select: { name: "S${each.key}_*" } }];
  const resources = [
    ...[0, 1, 2, 3, 4, 5, 6, 7].map(stream),
    { kind: "stream", forEach: "${vars.groups}", name: "ALL${each.key}", config: { sources } },
    { kind: "consumer", forEach: "${vars.groups}", stream: "ALL${each.key}", name: "reader" },
  ];
  return { variables: { groups }, resources };
}

const NO_LIMITS = { max_memory: -1, max_storage: -1, max_streams: -1, max_consumers: -1, max_ack_pending: -1 };

function emptyServer({ ask }: Question): Answer {
  if (ask === "account") return { limits: NO_LIMITS } as Answer;
  return ask === "streams"
    ? { found: new Map(), silent: new Map(), server: { version: "2.15.0", clustered: false } }
    : null;
}

async function resolveAndPlan(size: number) {
  const manifests = new Map([["main", { body: manifestOf(size), yaml: null }]]);
  const documents = {
    slug: "acme",
    tenant: tenantSchema.parse({}),
    settings: settingsSchema.parse({}),
    manifests,
    blueprints: new Map(),
  };
  const planning = plan({ resolved: resolve(documents), records: new Map(), owner: "bench/acme" });
  let step = planning.next();
  while (!step.done) step = planning.next(step.value.map(emptyServer));
  const { summary, blockers } = step.value;
  if (summary.create !== size || blockers.length > 0)
    throw new Error(`Planned ${summary.create}: ${blockers[0]?.detail}`);
}

async function growth() {
  await resolveAndPlan(10_000);
  const [small, large] = [
    await medianOf(21, () => resolveAndPlan(1000)),
    await medianOf(7, () => resolveAndPlan(10_000)),
  ];
  console.table({
    "resolve and plan, all new": {
      "1,000 ms": Math.round(small),
      "10,000 ms": Math.round(large),
      ratio: ratio(large, small),
      "at most": 12,
    },
  });
}

export async function run(): Promise<void> {
  await planWithNoChanges();
  await growth();
}
