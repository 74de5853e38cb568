// Random chains of manifests. A seed gives the same edits every time, as long as the same plans are blocked.
import { parseManifest, stringifyJson } from "@headgate/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { until } from "../../support/nats.ts";
import { useScenes } from "./runner.ts";
import { draftOf, hazardsOf, type Scene } from "./scene.ts";

const STREAMS = ["A", "B", "C"];
const SUBJECTS = ["a.x", "a.y", "b.x", "b.y", "c.x"];
const one = (...values) => fc.constantFrom(...values);
const streamName = one(...STREAMS);
const filter = one("a.*", "b.*", "*.x", ...SUBJECTS);
const origin = fc.record(
  { name: streamName, filter_subject: filter },
  { requiredKeys: ["name"], noNullPrototype: true },
);
const bucketOrigin = one("a", "b").map((name) => ({ name }));

/** An edit sets a field, or takes it out again. The number is how often it is chosen. */
const FIELDS = {
  stream: {
    subjects: [4, fc.uniqueArray(one("a.*", "b.*", ...SUBJECTS), { minLength: 1, maxLength: 2 })],
    retention: [5, one("limits", "interest", "interest", "workqueue")],
    storage: [1, one("file", "memory")],
    max_msgs: [2, one(2, 5, 50)],
    max_bytes: [1, one(150, 400, "1MiB")],
    max_age: [1, one("90s", "1h")],
    max_msgs_per_subject: [2, one(1, 3)],
    max_consumers: [1, one(1, 2)],
    max_msg_size: [1, one(512, 1024)],
    discard: [2, one("old", "new")],
    duplicate_window: [1, one("10s", "5m")],
    consumer_limits: [2, one({ max_ack_pending: 5 }, { max_ack_pending: 50, inactive_threshold: "1h" })],
    mirror: [2, origin],
    sources: [3, fc.array(origin, { minLength: 1, maxLength: 2 })],
    republish: [1, one({ dest: "out.>" }, { src: "a.*", dest: "out.$1" })],
    allow_direct: [1, fc.boolean()],
    allow_rollup_hdrs: [1, fc.boolean()],
    deny_purge: [1, fc.boolean()],
    subject_delete_marker_ttl: [1, one("1m")],
    compression: [1, one("s2")],
  },
  consumer: {
    filter_subject: [5, filter],
    filter_subjects: [2, fc.uniqueArray(one(...SUBJECTS), { minLength: 1, maxLength: 3 })],
    ack_policy: [2, one("explicit", "all", "none")],
    deliver_policy: [2, one("all", "new", "last")],
    ack_wait: [1, one("1m", "2m")],
    backoff: [1, one(["1m"], ["2m", "3m"])],
    max_deliver: [1, one(2, 5)],
    max_ack_pending: [2, one(3, 20, -1)],
    inactive_threshold: [1, one("30m", "2h")],
    deliver_subject: [1, one("push.a", "push.b")],
    max_waiting: [1, one(4)],
    pause_until: [1, one("2040-01-01T00:00:00Z")],
  },
  kv: {
    history: [3, one(1, 2, 5)],
    ttl: [1, one("90s", "1h")],
    storage: [1, one("file", "memory")],
    max_bytes: [1, one(300, "1MiB")],
    mirror: [1, bucketOrigin],
    sources: [1, bucketOrigin.map((entry) => [entry])],
  },
  "object-store": { ttl: [1, one("90s", "1h")], storage: [1, one("file", "memory")] },
  source: { filter_subject: [1, filter] },
};

const PLACES = {
  stream: [6, streamName.map((name) => ({ name }))],
  consumer: [7, fc.record({ stream: streamName, name: one("p", "q") })],
  kv: [2, bucketOrigin],
  "object-store": [1, one({ name: "o" })],
  source: [1, fc.record({ stream: streamName, name: streamName })],
};

const weighted = (table, make) =>
  fc.oneof(...Object.entries(table).map(([key, [weight, values]]) => ({ weight, arbitrary: make(key, values) })));

const edit = weighted(PLACES, (kind, places) =>
  fc.record({
    heading: places.map((place) => ({ kind, ...place })),
    action: one("set", "set", "set", "set", "set", "unset", "unset", "remove", "label", "drift"),
    setting: weighted(FIELDS[kind], (field, values) => values.map((value) => [field, value])),
    pick: fc.nat(),
  }),
);

const link = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 4 }),
  publishes: fc.array(one(...SUBJECTS, ...SUBJECTS, "$KV.a.k", "$KV.a.l", "$KV.b.k"), { minLength: 4, maxLength: 10 }),
  acks: fc.array(fc.tuple(streamName, one("p", "q")), { maxLength: 2 }),
});

const START = STREAMS.map((name) => ({ kind: "stream", name, config: { subjects: [`${name.toLowerCase()}.*`] } }));

function edited(resources, { heading, action, setting: [field, value], pick }) {
  const isIt = (each) => each.kind === heading.kind && each.name === heading.name && each.stream === heading.stream;
  const { config = {}, ...rest } = resources.find(isIt) ?? heading;
  const others = resources.filter((each) => !isIt(each));
  if (action === "remove") return others.filter(({ stream }) => heading.kind !== "stream" || stream !== heading.name);
  if (action === "label" && heading.kind !== "source") return [...others, { ...rest, config, labels: { n: pick % 3 } }];
  const keys = Object.keys(config);
  const dropped = action === "unset" ? keys[pick % keys.length] : field === "mirror" ? "subjects" : undefined;
  const kept = Object.fromEntries(Object.entries(config).filter(([key]) => key !== dropped));
  return [...others, { ...rest, config: action === "unset" ? kept : { ...kept, [field]: value } }];
}

/** What applications and people do between two deploys. The server may refuse any of it. */
async function traffic(scene: Scene, { publishes, acks }, drifts) {
  const { client } = scene.account;
  await Promise.allSettled(publishes.map((subject) => client.request(subject, "message", { timeout: 20_000 })));
  for (const [stream, name] of acks) {
    const next = `$JS.API.CONSUMER.MSG.NEXT.${stream}.${name}`;
    const info = await scene.info(`consumer/${stream}.${name}`);
    if (!info?.num_pending || info.config.deliver_subject || info.config.pause_until) continue;
    const message = await client
      .request(next, '{"batch":1,"no_wait":true}', { timeout: 20_000, noMux: true })
      .catch(() => {});
    if (message?.reply && info.config.ack_policy !== "none")
      await client.request(message.reply, "+ACK", { timeout: 20_000 });
  }
  for (const { heading, setting } of drifts) {
    const address = `${heading.kind}/${[heading.stream, heading.name].filter(Boolean).join(".")}`;
    if (await scene.info(address)) await scene.byHand(address, Object.fromEntries([setting])).catch(() => {});
  }
}

/** Every stream with the sequences that it holds, once two looks in a row agree. */
async function census(scene: Scene) {
  const look = async () => {
    const { streams } = await scene.account.request("STREAM.NAMES");
    const infos = await Promise.all(
      (streams ?? []).map((name) => scene.account.request(`STREAM.INFO.${name}`, { deleted_details: true })),
    );
    return infos.map(({ config, created, state }) => {
      const all = Array.from(
        { length: state.messages && state.last_seq - state.first_seq + 1 },
        (_, at) => state.first_seq + at,
      );
      return { config, created, last: state.last_seq, held: all.filter((seq) => !state.deleted?.includes(seq)) };
    });
  };
  let last = await look();
  const isStill = async () => {
    const earlier = last;
    last = await look();
    return stringifyJson(earlier) === stringifyJson(last);
  };
  await until(isStill, "the streams to settle", 10_000);
  return last;
}

function checkNothingWentUnannounced(plan, before, after) {
  const serverName = (address) =>
    address
      .replace(/^stream\//, "")
      .replace(/^kv\//, "KV_")
      .replace(/^object-store\//, "OBJ_");
  const losses = hazardsOf(plan).filter(({ code }) => code === "data-loss");
  for (const { config, created, last, held } of before) {
    const now = after.find((each) => each.config.name === config.name && each.created === created);
    // A copy that was there already goes on consuming its origin, and a limit makes room for what a copy brings.
    const isCopied = before.some((each) =>
      (each.config.sources ?? [each.config.mirror]).some((from) => from?.name === config.name),
    );
    if (now && isCopied && config.retention !== "limits") continue;
    const lost = held.filter((seq) => !now?.held.includes(seq)).length - (now ? now.last - last : 0);
    const hazards = losses.filter(({ stream, address }) => (stream ?? serverName(address)) === config.name);
    const counted = hazards.reduce(
      (sum, { messages, accuracy }) => sum + (accuracy === "estimate" ? messages * 1.5 + 1 : messages),
      0,
    );
    expect(counted, `messages counted for ${config.name}`).toBeGreaterThanOrEqual(lost);
  }
}

/** Gives how many of the chain's plans were applied. */
async function runChain(scene: Scene, seed: number, length: number) {
  let resources = [];
  let applied = 0;
  for (const [index, { edits, ...rest }] of fc.sample(link, { seed, numRuns: length, unbiased: true }).entries()) {
    const isDrift = ({ action, heading }) => action === "drift" && ["stream", "consumer"].includes(heading.kind);
    const grown = (current, each) =>
      parseManifest({ resources: edited(current, each) }).ok ? edited(current, each) : current;
    const next = edits.filter((each) => !isDrift(each)).reduce(grown, index === 0 ? START : resources);
    await traffic(scene, rest, edits.filter(isDrift));
    const before = await census(scene);
    const plan = await scene.plan(draftOf(next));
    try {
      if (plan.status === "blocked") {
        expect(plan.blockers.filter(({ code }) => ["unreachable", "unauthorized", "exists"].includes(code))).toEqual(
          [],
        );
        resources = index === 0 ? START : resources;
        continue;
      }
      const run = await scene.apply(plan, { snapshot: false });
      // A copy may have delivered the first message to a stream whose count was 0.
      if (run.body.code === "plan-stale" && /hazard that the plan did not show|counted none/.test(run.body.detail))
        continue;
      expect(run.status, run.body.detail).toBe(200);
      const again = await scene.plan({ preview: true });
      expect([...again.blockers, ...again.changes], "the second plan").toEqual([]);
      checkNothingWentUnannounced(plan, before, await census(scene));
    } catch (error) {
      const story = {
        from: resources,
        drift: edits.filter(isDrift),
        to: next,
        changes: plan.changes.map(({ address, action, fields, hazards }) => [
          address,
          action,
          fields.map(({ path }) => path),
          hazards.map(({ messages }) => messages),
        ]),
      };
      throw Object.assign(error, { message: `Seed ${seed}, link ${index}: ${error.message}\n${stringifyJson(story)}` });
    }
    resources = next;
    applied++;
  }
  return applied;
}

/** For a longer search, set HEADGATE_TEST_SEEDS=100-500. */
export function runChains(seeds: string, version?) {
  const open = useScenes(version);
  const [first, last] = (process.env.HEADGATE_TEST_SEEDS ?? seeds).split("-").map(Number);
  test.concurrent.for(Array.from({ length: last - first + 1 }, (_, index) => first + index))(
    "random manifests are blocked or converge, and lose nothing unannounced: seed %i",
    async (seed) => expect(await runChain(await open(), seed, 15)).toBeGreaterThan(0),
  );
}
