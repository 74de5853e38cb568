// A tenant that is about to apply a plan with every action, and what must be true of it afterwards.
import { expect } from "vitest";
import { type Http, ok, uniqueSlug } from "../support/headgate.ts";
import type { AccountOptions, TestNats } from "../support/nats.ts";
import { type Point, startWiretap } from "./wiretap.ts";

function manifests(replicas: number) {
  const stream = (name, config = {}, more = {}) => ({
    kind: "stream",
    name,
    config: { subjects: [name.toLowerCase()], num_replicas: replicas, ...config },
    ...more,
  });
  const consumer = (stream, name, config = {}) => ({ kind: "consumer", stream, name, config });
  const before = [
    stream("KEPT"),
    consumer("KEPT", "reader"),
    consumer("KEPT", "rewound", { deliver_policy: "new" }),
    consumer("KEPT", "leaving"),
    stream("RETYPED"),
    consumer("RETYPED", "follower"),
    stream("GONE"),
    stream("MOVED"),
    stream("RELEASED", {}, { onRemove: "keep" }),
    stream("LEFT"),
    stream("RIGHT"),
  ];
  const after = [
    stream("KEPT", { description: "changed" }),
    consumer("KEPT", "reader", { description: "changed" }),
    consumer("KEPT", "rewound", { deliver_policy: "all" }),
    consumer("KEPT", "joining"),
    stream("RETYPED", { retention: "workqueue" }),
    consumer("RETYPED", "follower"),
    stream("ELSEWHERE", { name: "MOVED", subjects: ["moved"] }),
    stream("LEFT", { subjects: ["right"] }),
    stream("RIGHT", { subjects: ["left"] }),
    stream("LEGACY", { description: "adopted" }, { adopt: true }),
    stream("FRESH"),
    { kind: "kv", name: "cache", config: { num_replicas: replicas } },
  ];
  return { before: { resources: before }, after: { resources: after } };
}

/** Every write of the run. A swap takes two for each stream, and a stream is closed to publishers before it goes. */
export const WRITES = [
  "STREAM.UPDATE.GONE",
  "STREAM.UPDATE.RETYPED",
  "STREAM.DELETE.GONE",
  "STREAM.DELETE.RETYPED",
  "STREAM.UPDATE.KEPT",
  "STREAM.UPDATE.LEGACY",
  "STREAM.UPDATE.LEFT",
  "STREAM.UPDATE.RIGHT",
  "STREAM.CREATE.FRESH",
  "STREAM.CREATE.KV_cache",
  "STREAM.CREATE.RETYPED",
  "STREAM.UPDATE.LEFT",
  "STREAM.UPDATE.RIGHT",
  "CONSUMER.DELETE.KEPT.leaving",
  "CONSUMER.DELETE.KEPT.rewound",
  "CONSUMER.CREATE.KEPT.reader",
  "CONSUMER.CREATE.KEPT.joining",
  "CONSUMER.CREATE.KEPT.rewound",
  "CONSUMER.CREATE.RETYPED.follower",
];

export const EVERY_POINT: Point[] = [...WRITES, "STREAM.SNAPSHOT.RETYPED"].flatMap((request, index, all) => {
  const nth = all.slice(0, index + 1).filter((other) => other === request).length;
  return (["before", "after"] as const).map((side) => ({ request, nth, side }));
});

export const BETWEEN_HALVES: Point = { request: "STREAM.CREATE.RETYPED", nth: 1, side: "before" };

/** Where a stop is most awkward: around a replace, and with subjects parked. */
export const HARDEST_POINTS = EVERY_POINT.filter(({ request, nth }) =>
  nth === 1 ? /^STREAM.*RETYPED$|^CONSUMER\.DELETE.*rewound$/.test(request) : request.endsWith("LEFT"),
);

export const nameOf = ({ side, request, nth }: Point) => `${side} ${request}${nth > 1 ? ` #${nth}` : ""}`;

const UNTOUCHED = ["KEPT", "MOVED", "RELEASED", "LEFT", "RIGHT", "LEGACY"];
const MESSAGES = 3;
const SHORTEST_DEADLINE_MS = 10_000;

export interface SceneOptions {
  replicas?: number;
  /** The server that Headgate reaches, if not the first. */
  node?: { port: number };
  account?: AccountOptions;
}

export type Scene = Awaited<ReturnType<typeof setScene>>;

export async function setScene(
  api: Http,
  nats: TestNats,
  { replicas = 1, node = nats, ...options }: SceneOptions = {},
) {
  const { profile, js, jsm } = await nats.account(options.account);
  const wiretap = await startWiretap(node);
  const slug = uniqueSlug();
  const path = `/tenants/${slug}`;
  const { before, after } = manifests(replicas);
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, { ...profile, servers: [wiretap.url] }));
  await ok(api.post(`${path}/apply`, { draft: { manifests: { app: before } } }));
  await jsm.streams.add({ name: "LEGACY", subjects: ["legacy"], num_replicas: replicas });
  const subjects = [...UNTOUCHED, "RETYPED", "GONE"].flatMap((name) => Array(MESSAGES).fill(name.toLowerCase()));
  await Promise.all(subjects.map((subject) => js.publish(subject, subject)));
  await (await (await js.consumers.get("KEPT", "reader")).next()).ackAck();

  const request = { draft: { manifests: { app: after } } };
  const plan = await ok(api.post(`${path}/plans`, request));
  expect(plan.status, JSON.stringify(plan.blockers)).toBe("ready");
  wiretap.writes.length = 0;
  const stored = Object.fromEntries(UNTOUCHED.map((name) => [name, MESSAGES]));

  const streams = async () => new Map((await jsm.streams.list().next()).map((info) => [info.config.name, info]));
  const consumers = async (stream) => (await jsm.consumers.list(stream).next()).map(({ name }) => name).sort();

  return {
    slug,
    path,
    plan,
    request,
    wiretap,
    js,
    jsm,

    /** Gives the run as soon as it is queued. Applying again gives the same run. */
    apply: (through: Http) =>
      ok(through.post(`/plans/${plan.id}/apply?wait=0`, { acknowledge: ["data-loss"], timeout: "0" })),

    /** What a deploy script does after a failed run. */
    repeat: (through: Http) =>
      ok(through.post(`${path}/apply`, { ...request, acknowledge: ["data-loss:*", "missing:*"] })),

    /** Publishes to the streams that the run has made so far. Making one a second time would lose that message. */
    async publishToNewStreams() {
      for (const [name, { config }] of await streams()) {
        if (name !== "FRESH" && config.retention !== "workqueue") continue;
        await js.publish(name.toLowerCase());
        stored[name] = (stored[name] ?? 0) + 1;
      }
    },

    /** `uncounted` are writes that may rightly come again. They must still have come. */
    async expectWhole(through: Http, uncounted?: RegExp, further = []) {
      const counted = (writes) =>
        writes.filter((write, index) => !uncounted?.test(write) || writes.indexOf(write) === index).sort();
      expect(counted(wiretap.writes), "each write reached NATS once").toEqual(counted([...WRITES, ...further]));

      const live = await streams();
      const messages = Object.fromEntries([...live].map(([name, { state }]) => [name, state.messages]));
      expect(messages, "the streams and their messages").toEqual({ FRESH: 0, RETYPED: 0, KV_cache: 0, ...stored });
      expect(live.get("LEFT").config.subjects).toEqual(["right"]);
      expect(live.get("RIGHT").config.subjects).toEqual(["left"]);
      expect(await consumers("KEPT")).toEqual(["joining", "reader", "rewound"]);
      expect(await consumers("RETYPED")).toEqual(["follower"]);
      expect((await jsm.consumers.info("KEPT", "reader")).num_pending, "the reader's position").toBe(MESSAGES - 1);

      const { items: snapshots } = await ok(through.get(`${path}/snapshots`));
      const saved = new Set(snapshots.map(({ address, status, messages }) => `${address} ${status} ${messages}`));
      expect([...saved].sort(), "what was discarded is in snapshots").toEqual([
        `stream/GONE ready ${MESSAGES}`,
        `stream/RETYPED ready ${MESSAGES}`,
      ]);

      const { items } = await ok(through.get(`${path}/resources`));
      const unsettled = items.filter(({ state }) => state !== "in-sync").map(({ address, state }) => [address, state]);
      expect(unsettled, "only what was forgotten is unmanaged").toEqual([["stream/RELEASED", "unmanaged"]]);
      const next = await ok(through.post(`${path}/plans`, { preview: true }));
      expect({ status: next.status, changes: next.changes, blockers: next.blockers }).toEqual({
        status: "empty",
        changes: [],
        blockers: [],
      });
    },
  };
}

/** One scene for each point. A restart takes seconds, so all of them go through the same one. */
export class Scenes {
  private constructor(readonly all: (Scene & { point: Point })[]) {}

  static async set(api: Http, nats: TestNats, points = EVERY_POINT, options: SceneOptions = {}) {
    const all = [];
    // A few at a time: a busy machine must not make a set-up call time out.
    for (let at = 0; at < points.length; at += 6) {
      const some = points.slice(at, at + 6).map(async (point) => ({ ...(await setScene(api, nats, options)), point }));
      all.push(...(await Promise.all(some)));
    }
    return new Scenes(all);
  }

  /** Starts every run, and waits until each has met its `trap`. By default that breaks its line. */
  applyUntil(api: Http, trap = ({ wiretap, point }) => wiretap.breakAt(point)) {
    return this.each(async (scene) => {
      const reached = trap(scene);
      const { id } = await scene.apply(api);
      const ended = api.get(`/runs/${id}?wait=300`).then(
        ({ body }) => body.error ?? body.status,
        () => reached,
      );
      expect(await Promise.race([reached, ended]), "the run comes to the point").toBeUndefined();
    });
  }

  /** Reports every scene that fails, by its point. */
  async each(work: (scene: Scene & { point: Point }) => unknown) {
    const results = await Promise.allSettled(this.all.map(async (scene) => work(scene)));
    for (const [index, result] of results.entries()) {
      if (result.status === "rejected")
        result.reason.message = `${nameOf(this.all[index].point)}: ${result.reason.message}`;
    }
    const failures = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason);
    if (failures.length > 0) throw new AggregateError(failures, `${failures.length} of ${results.length} failed`);
  }

  mend() {
    return this.each(({ wiretap }) => wiretap.mend());
  }

  /**
   * Every run succeeds by itself, and leaves its tenant whole. On a busy machine a run may time out on its broken line
   * while the others are still on their way to theirs; only such a run may be repeated instead.
   */
  async expectResumed(api: Http) {
    await this.each(async (scene) => {
      const run = await endOf(api, scene);
      const timedOut = run.status === "failed" && scene.wiretap.brokenMs() > SHORTEST_DEADLINE_MS;
      if (!timedOut) expect(run).toMatchObject({ status: "succeeded", error: null });
      await recover(api, scene, run);
    });
  }

  /** Every run that failed is repeated, and then its tenant is whole. Gives the runs as they first ended. */
  async expectRecovered(api: Http, uncounted?: RegExp, otherEnds = []) {
    const runs = new Map();
    await this.each(async (scene) => {
      const run = await endOf(api, scene);
      runs.set(scene.point, run);
      await recover(api, scene, run, uncounted, otherEnds);
    });
    return runs;
  }

  close() {
    return this.each(({ wiretap }) => wiretap.close());
  }
}

async function recover(api: Http, scene: Scene, { status, error }, uncounted?: RegExp, otherEnds = []) {
  expect(["succeeded", "failed", ...otherEnds], error?.detail).toContain(status);
  if (status !== "succeeded") await scene.repeat(api);
  // A failed step takes back the subjects that it had parked, so the next run parks them again.
  const parkedAgain = status !== "succeeded" ? /UPDATE\.(LEFT|RIGHT|GONE|RETYPED)$/ : undefined;
  // Where its create failed, the original was put back, and the next run deletes it again.
  const wasPutBack =
    parkedAgain && /is as it was/.test(error?.detail) && scene.point.request === "STREAM.CREATE.RETYPED";
  const further = wasPutBack ? ["STREAM.RESTORE.RETYPED", "STREAM.DELETE.RETYPED"] : [];
  await scene.expectWhole(api, uncounted ?? parkedAgain, further);
}

export async function endOf(api: Http, { plan }: Scene, wait = 150) {
  const { runId } = await ok(api.get(`/plans/${plan.id}`));
  return ok(api.get(`/runs/${runId}?wait=${wait}`));
}

/** A promise, and the function that settles it. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
