// Plans that move data, each through a wiretap, and what must hold however they are interrupted.
import { expect } from "vitest";
import { Scene } from "../../engine/support/scene.ts";
import { type Point, startWiretap } from "../../faults/wiretap.ts";
import { ok, type Reachable } from "../../support/headgate.ts";
import type { TestNats } from "../../support/nats.ts";
import {
  billing,
  contentOf,
  define,
  expectContent,
  expectSettled,
  fill,
  messagesOf,
  ORDERS,
  orders,
  planOf,
  planRestore,
  restore,
  takeSnapshot,
} from "./data.ts";

export type Kind = "delete" | "trim" | "retype" | "move" | "undelete" | "rewind";

export const at = (side: Point["side"], request: string, nth = 1): Point => ({ request, nth, side });
const around = (request: string, nth = 1) => [at("before", request, nth), at("after", request, nth)];

const STOPPING = around("STREAM.UPDATE.ORDERS");
const SAVING = [...around("STREAM.SNAPSHOT.ORDERS"), at("after", "ACK")];
const DELETING = around("STREAM.DELETE.ORDERS");
const FILLING = [...around("STREAM.RESTORE.ORDERS"), at("after", "CHUNK"), ...around("END")];
const COPYING = [...STOPPING, ...SAVING, ...DELETING, ...FILLING, ...around("STREAM.UPDATE.ORDERS", 2)];

/** Both sides of every write, and the middle of every transfer. */
export const POINTS: Record<Kind, Point[]> = {
  delete: [...STOPPING, ...SAVING, ...DELETING],
  trim: [...SAVING, ...around("STREAM.UPDATE.ORDERS")],
  retype: COPYING,
  move: COPYING,
  undelete: [...FILLING, ...around("STREAM.UPDATE.ORDERS")],
  rewind: COPYING,
};

/** More than a server sends ahead of its acknowledgements, and than one part of an upload holds. */
export const LARGE = { messages: 12, size: 900_000 };

export interface VentureOptions {
  /** Laid under the stream's config. */
  base?: object;
  messages?: number;
  size?: number;
  /** The limits of the account that a `move` goes to. */
  limits?: Record<string, unknown>;
}

/** A stream with messages and a consumer, and a plan of that `kind` which has not been applied. */
export async function prepareVenture(kind: Kind, nats: TestNats, headgate: Reachable, options: VentureOptions = {}) {
  const { base = {}, messages = 6, size = 2000, limits } = options;
  const wiretap = await startWiretap(nats);
  const tapped = ({ profile }) => ({ ...profile, servers: [wiretap.url] });
  const account = await nats.account();
  const scene = Object.assign(await Scene.at(tapped(account), headgate), { nats, account });
  const home = kind === "move" ? await nats.account(limits && { limits }) : account;
  if (kind === "move") await scene.connect("own", tapped(home));

  const queue = kind === "retype" ? { retention: "workqueue" } : {};
  const resources = (config, more = {}) => [
    orders({ ...base, ...config }, { onReplace: "migrate", ...more }),
    billing(),
  ];
  await define(scene, resources(queue));
  await fill(account, messages, size);
  await scene.ack("ORDERS.billing", 2);
  await scene.holds("ORDERS", kind === "retype" ? messages - 2 : messages);
  await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 2);
  const content = await contentOf(account);
  const config = await scene.config(ORDERS);

  let undone: string | undefined;
  if (kind === "undelete") undone = (await define(scene, [])).steps[0].snapshotId;
  if (kind === "rewind") {
    undone = (await takeSnapshot(scene)).id;
    await fill(account, 1);
  }
  const wanted = {
    delete: [],
    trim: resources({ max_msgs: 1 }),
    retype: resources({}),
    move: resources({}, { connection: "own" }),
  };
  const makePlan = () => (undone ? planRestore(scene, undone) : planOf(scene, wanted[kind]));
  const plan = await makePlan();
  expect(plan.blockers).toEqual([]);
  const late: { seq: number; data: string }[] = [];

  const venture = {
    kind,
    scene,
    home,
    wiretap,
    plan,
    content,
    runId: "",

    /** Gives the run as soon as it is queued. */
    async start(body = {}) {
      const run = await ok(scene.apply(plan, body, "?wait=0"));
      venture.runId = run.id;
      return run;
    },
    ended: () => ok(scene.api.get(`/runs/${venture.runId}?wait=170`)),
    /** What someone does after a run that failed. */
    repeat: async () => ok(scene.apply(await makePlan())),

    /** Publishes to whichever stream takes it. What a `trim` or a restore discards is the plan's to say. */
    async publishLate() {
      if (undone || kind === "trim") return;
      for (const { js } of new Set([account, home])) {
        const taken = await js.publish("orders.late", "late", { retries: 0, timeout: 2000 }).catch(() => {});
        if (taken) late.push({ seq: taken.seq, data: btoa("late") });
      }
    },

    /** Whether a server holds every message now. */
    async isOnServer() {
      for (const each of new Set([account, home])) {
        const stored = await messagesOf(each).catch(() => []);
        if (content.messages.every(({ seq, data }) => stored.some((it) => it.seq === seq && it.data === data)))
          return true;
      }
      return false;
    },

    /** The original has its config and its messages, takes publishes, and no copy is left. */
    async expectAsItWas() {
      expect(await scene.config(ORDERS)).toEqual(config);
      if (kind !== "rewind") await expectWhole(account);
      else expect(await messagesOf(account)).toMatchObject([...content.messages, {}]);
      if (home !== account) expect((await home.request("STREAM.LIST")).total).toBe(0);
      const before = late.length;
      await venture.publishLate();
      if (!undone && kind !== "trim") expect(late).toHaveLength(before + 1);
    },

    /** The plan is carried out, and whatever it discarded can be brought back. */
    async expectDone(run) {
      expect(run.status, run.error?.detail).toBe("succeeded");
      await expectSettled(scene);
      if (kind === "delete" || home !== account) expect(await scene.info(ORDERS)).toBeNull();
      if (kind === "trim") await scene.holds("ORDERS", 1);
      if (kind === "delete" || kind === "trim") await restore(scene, run.steps[0].snapshotId);
      await expectWhole(home);
      expect((await home.js.publish("orders.a", "next")).seq).toBe(content.last + late.length + 1);
    },
  };

  function expectWhole(holder) {
    const { pending, ...position } = content.positions.billing;
    return expectContent(holder, {
      last: content.last + late.length,
      messages: [...content.messages, ...late.map((message) => expect.objectContaining(message))],
      positions: { billing: { ...position, pending: pending + late.length } },
    });
  }
  return venture;
}
