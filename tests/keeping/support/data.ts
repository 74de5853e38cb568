import { randomBytes } from "node:crypto";
import { headers } from "@nats-io/transport-node";
import { expect, vi } from "vitest";
import { changeOf, hazardsOf, type Scene } from "../../engine/support/scene.ts";
import { ok } from "../../support/headgate.ts";
import { type TestAccount, until } from "../../support/nats.ts";

export const ORDERS = "stream/ORDERS";
export const orders = (config = {}, more = {}) => ({
  kind: "stream",
  name: "ORDERS",
  config: { subjects: ["orders.>"], ...config },
  ...more,
});
export const billing = (config = {}) => ({ kind: "consumer", stream: "ORDERS", name: "billing", config });
export const lossOf = (plan, address = ORDERS) =>
  changeOf(plan, address).hazards.find(({ code }) => code === "data-loss");
export const hazardCodes = (plan) => hazardsOf(plan).map(({ code }) => code);
export const snapshotsOf = async (scene: Scene) => (await scene.read("/snapshots")).items;

export const takeSnapshot = (scene: Scene) => ok(scene.api.post(`${scene.path}/snapshots`, { address: ORDERS }));

export const planOf = (scene: Scene, resources, more = {}) =>
  scene.plan({ draft: { manifests: { main: { resources } }, ...more } });

/** Applies a plan that must succeed and leave nothing to do. */
export async function applied(scene: Scene, plan, body = {}) {
  expect(plan.blockers).toEqual([]);
  const run = await ok(scene.apply(plan, body));
  await expectSettled(scene);
  return run;
}

export async function expectSettled(scene: Scene) {
  const { changes, blockers } = await scene.plan({ preview: true });
  expect([...blockers, ...changes], "the next plan").toEqual([]);
}

export const define = async (scene: Scene, resources, body = {}) =>
  applied(scene, await planOf(scene, resources), body);
export const planRestore = (scene: Scene, id, body = {}) => ok(scene.api.post(`/snapshots/${id}/restore`, body));
export const restore = async (scene: Scene, id) => applied(scene, await planRestore(scene, id));

/** Messages with headers, alternately on orders.a and orders.b. `size` adds bytes that do not compress. */
export async function fill({ js }: TestAccount, count: number, size = 0) {
  for (let index = 0; index < count; index++) {
    const own = headers();
    own.set("Index", String(index));
    const body = Buffer.concat([Buffer.from(`order ${index} `), randomBytes(size)]);
    await js.publish(`orders.${"ab"[index % 2]}`, body, { headers: own, timeout: 20_000 });
  }
}

/** Every stored message, with its sequence number, time and headers. */
export async function messagesOf({ request }: TestAccount, stream = "ORDERS") {
  const { state } = await request(`STREAM.INFO.${stream}`);
  const read = (seq) =>
    request(`STREAM.MSG.GET.${stream}`, { seq }).then(
      ({ message }) => [message],
      (error) => (error.code === 10037 ? [] : Promise.reject(error)),
    );
  const sequences = Array.from(
    { length: state.messages && state.last_seq - state.first_seq + 1 },
    (_, at) => state.first_seq + at,
  );
  return (await Promise.all(sequences.map(read))).flat();
}

/** The messages, and where each durable consumer stands. */
export async function contentOf(account: TestAccount, stream = "ORDERS") {
  const { consumers } = await until(async () => {
    const list = await account.request(`CONSUMER.LIST.${stream}`);
    return !list.missing && list;
  });
  const positions = consumers.map(({ name, delivered, ack_floor: floor, num_pending: pending }) => [
    name,
    { delivered: delivered.consumer_seq, acknowledged: floor.consumer_seq, pending },
  ]);
  const { state } = await account.request(`STREAM.INFO.${stream}`);
  return {
    last: state.last_seq,
    messages: await messagesOf(account, stream),
    positions: Object.fromEntries(positions),
  };
}

/** A cluster's consumers take a moment to show what they hold. */
export function expectContent(account: TestAccount, content, stream = "ORDERS") {
  return vi.waitFor(async () => expect(await contentOf(account, stream)).toEqual(content), 20_000);
}
