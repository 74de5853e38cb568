// One seed's actions on a busy stream, each accounted for: what goes was counted, and what is skipped was announced.
import { setTimeout as sleep } from "node:timers/promises";
import { createInbox } from "@nats-io/transport-node";
import { expect } from "vitest";
import { hazardsOf } from "../../engine/support/scene.ts";
import { startWiretap } from "../../faults/wiretap.ts";
import { stored } from "../../incidents/support.ts";
import { ok } from "../../support/headgate.ts";
import { until } from "../../support/nats.ts";
import { randomOf } from "../random.ts";
import { Tenant } from "../tenant.ts";

const STEPS = 8;
const [S, C] = ["stream/S", "consumer/S.c"];
const WRITE = /^(STREAM\.(PURGE|MSG\.DELETE)|CONSUMER\.(RESET|DELETE|CREATE))\.|^\$JS\.ACK\./;
const FAULTS = [undefined, undefined, "before", "after"];

/** A publisher, and a worker that is slower and never finishes every 25th message. */
function startTraffic({ client, js }) {
  const [sent, received] = [new Map<number, string>(), new Set<number>()];
  const traffic = { sent, received, publishes: true, isPoison: (seq) => seq % 25 === 0, batch: 1 };
  const inbox = createInbox();
  client.subscribe(inbox, {
    callback(error, message) {
      if (error || !message.reply) return;
      const seq = Number(message.reply.split(".").at(-4));
      received.add(seq);
      if (!traffic.isPoison(seq)) message.respond("+ACK");
    },
  });
  const pull = () =>
    client.publish("$JS.API.CONSUMER.MSG.NEXT.S.c", `{"batch":${traffic.batch},"no_wait":true}`, { reply: inbox });
  const timer = setInterval(pull, 80);
  const publish = async (number) => {
    const subject = `s.${"abc"[number % 3]}`;
    sent.set((await js.publish(subject, "x", { timeout: 20_000 })).seq, subject);
  };
  const publishing = (async () => {
    for (let number = 0; traffic.publishes; number++) await publish(number).then(() => sleep(number < 60 ? 0 : 40));
  })();
  return Object.assign(traffic, { publishing, stop: () => clearInterval(timer) });
}

function draw(random, held, info) {
  const seq = random.pick(held)?.seq ?? 1;
  const subject = random.pick([undefined, "s.a", "s.b", "s.*"]);
  return random.pick([
    { type: "purge", address: S, subject, before: seq },
    { type: "purge", address: S, subject, keep: 10 },
    { type: "delete-message", address: S, seq },
    { type: "skip-message", address: C, seq: held.find((each) => each.seq > info.ack_floor.stream_seq)?.seq ?? seq },
    { type: "reset", address: C, to: seq },
    { type: "reset", address: C, to: random.pick(held)?.time ?? "start" },
    { type: "reset", address: C, to: random.pick(["start", "end"]) },
  ]);
}

/** Gives the types of the actions that were applied. */
export async function runActions(seed: number, nats, api): Promise<string[]> {
  const account = await nats.account();
  const wiretap = await startWiretap(nats);
  const tenant = new Tenant(api);
  await tenant.open({ default: { ...account.profile, servers: [wiretap.url] } });
  const retention = ["limits", "interest", "limits", "workqueue"][seed % 4];
  const resources = [
    { kind: "stream", name: "S", config: { subjects: ["s.>"], retention } },
    { kind: "consumer", stream: "S", name: "c", config: { ack_wait: "1s" } },
  ];
  await tenant.apply(await ok(tenant.plan({ draft: { manifests: { main: { resources } } } })));
  const traffic = startTraffic(account);
  const [applied, story, lost, skipped] = [[], [], new Set<number>(), new Set<number>()];
  const isOwed = (seq) => !traffic.received.has(seq) && !lost.has(seq) && !skipped.has(seq);
  const present = async () => new Set((await stored(account)).map(({ seq }) => seq));
  try {
    await until(() => traffic.sent.size >= 60);
    for (let step = 0; step < STEPS; step++) {
      const random = randomOf(seed, "action", step);
      const held = await stored(account);
      const action = draw(random, held, await account.request("CONSUMER.INFO.S.c"));
      const plan = await ok(tenant.plan({ actions: [action] }));
      if (plan.status !== "ready") continue;
      const side = random.pick(FAULTS);
      if (side) void wiretap.breakAt({ request: WRITE, nth: 1, side }).then(() => sleep(50).then(wiretap.mend));
      const run = await tenant.apply(plan);
      wiretap.disarm();
      const hazards = hazardsOf(plan);
      story.push({ action, side, hazards: hazards.map(({ detail }) => detail), status: run.status, error: run.error });
      const why = `Seed ${seed}, ${retention}, NATS ${nats.version}: ${JSON.stringify(story, null, 1)}`;
      expect(["succeeded", "stale"], why).toContain(run.status);
      if (run.status === "succeeded") applied.push(action.type);

      const known = [...traffic.sent.keys()];
      const now = await present();

      const gone = known.filter((seq) => !now.has(seq) && (retention === "limits" ? !lost.has(seq) : isOwed(seq)));
      const counted = (code) =>
        (run.status === "succeeded" && hazards.find((hazard) => hazard.code === code)) || { messages: 0 };
      const { messages, accuracy } = counted("data-loss");
      expect(gone.length, why).toBeLessThanOrEqual(messages);
      if (retention === "limits" && accuracy === "exact") expect(gone.length, why).toBe(messages);
      if (action.subject?.length === 3 && action.subject !== "s.*")
        expect(
          gone.filter((seq) => traffic.sent.get(seq) !== action.subject),
          why,
        ).toEqual([]);

      const { ack_floor: floor, config } = await account.request("CONSUMER.INFO.S.c");
      await account.client.flush();
      // A consumer that was made again shows no floor until it has acknowledged its first message.
      const isBehind = (seq) => seq <= floor.stream_seq || seq < config.opt_start_seq;
      const passed = [...now].filter((seq) => isBehind(seq) && isOwed(seq));
      expect(passed.length, why).toBeLessThanOrEqual(counted("skip").messages);
      for (const seq of gone) lost.add(seq);
      for (const seq of passed) skipped.add(seq);
      expect((await ok(tenant.plan({ preview: true }))).changes, why).toEqual([]);
    }
    Object.assign(traffic, { publishes: false, isPoison: () => false, batch: 500 });
    await traffic.publishing;
    const owed = () => [...traffic.sent.keys()].filter(isOwed);
    await expect.poll(owed, { timeout: 20_000, message: JSON.stringify({ seed, story }, null, 1) }).toEqual([]);
    return applied;
  } finally {
    traffic.publishes = false;
    traffic.stop();
    await Promise.all([traffic.publishing, wiretap.close()]);
  }
}
