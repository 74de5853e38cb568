import { createInbox } from "@nats-io/transport-node";
import { expect } from "vitest";
import { draftOf, hazardsOf, Scene } from "../engine/support/scene.ts";
import { ok } from "../support/headgate.ts";

export const [S, C] = ["stream/S", "consumer/S.c"];

/** A stream S on `s.>` and its consumers, with `count` messages that take turns on s.a and s.b. Each body is its sequence. */
export async function shop(nats, { stream = {}, consumers = { c: {} }, count = 10, keys = {} } = {}) {
  const scene = await Scene.open(nats);
  const resources = [
    { kind: "stream", name: "S", config: { subjects: ["s.>"], ...stream }, ...keys },
    ...Object.entries(consumers).map(([name, config]) => ({ kind: "consumer", stream: "S", name, config })),
  ];
  await ok(scene.apply(await scene.plan(draftOf(resources))));
  for (let seq = 1; seq <= count; seq++) await scene.publish(seq % 2 ? "s.a" : "s.b", 1, String(seq));
  return Object.assign(scene, { resources });
}

/** The hazards as `CODE COUNT`, with a `~` before a count that is a bound. */
export const countsOf = (plan) =>
  hazardsOf(plan).map(({ code, messages, accuracy }) =>
    `${code} ${accuracy === "at-most" ? "~" : ""}${messages ?? ""}`.trim(),
  );

/** Applies actions whose plan has just these hazards, and requires an empty plan afterwards. */
export async function act(scene, actions, hazards, body = {}) {
  const plan = await scene.plan({ actions: [actions].flat() });
  expect(plan.blockers).toEqual([]);
  expect(countsOf(plan)).toEqual(hazards);
  const run = await ok(scene.apply(plan, body));
  await expectSettled(scene);
  return { plan, run };
}

export async function expectSettled(scene) {
  const { changes, blockers, warnings } = await scene.plan({ preview: true });
  expect([...changes, ...blockers, ...warnings.filter(({ code }) => code === "recreated")]).toEqual([]);
}

export async function blockerOf(scene, action) {
  const { blockers } = await scene.plan({ actions: [action] });
  return blockers.map(({ code, detail }) => `${code}: ${detail}`).join("\n");
}

/** The stored messages as a plain client reads them. */
export async function stored(account, stream = "S") {
  const messages = [];
  for (let seq = 1; ; ) {
    const reply = await account.request(`STREAM.MSG.GET.${stream}`, { seq, next_by_subj: ">" }).catch((error) => {
      if (error.code !== 10037) throw error;
    });
    if (!reply) return messages;
    messages.push({ ...reply.message, body: atob(reply.message.data ?? ""), headers: atob(reply.message.hdrs ?? "") });
    seq = reply.message.seq + 1;
  }
}
export const sequences = async ({ account }) => (await stored(account)).map(({ seq }) => seq);

/** Takes what a consumer has to give now, and gives the bodies. Each gets the answer that `answer` chooses, if any. */
export async function pull({ client }, consumer = "c", batch = 1000, answer = (_body) => "+ACK") {
  const inbox = createInbox();
  const replies = client.subscribe(inbox, { timeout: 20_000 });
  client.publish(`$JS.API.CONSUMER.MSG.NEXT.S.${consumer}`, JSON.stringify({ batch, expires: 400e6 }), {
    reply: inbox,
  });
  const messages = [];
  for await (const message of replies) if (!message.reply || messages.push(message) === batch) break;
  for (const message of messages) {
    const said = answer(message.string());
    if (said) await client.request(message.reply, said, { timeout: 20_000 });
  }
  return messages.map((message) => Number(message.string()));
}
