import { afterAll, expect, test } from "vitest";
import { Scene } from "../engine/support/scene.ts";
import { startNats } from "../support/nats.ts";
import { define, lossOf, orders, planOf } from "./support/data.ts";
import { trimmingCases } from "./support/trimming-cases.ts";

const nats = await startNats({ accounts: 16 });
afterAll(() => nats.close());

trimmingCases(nats);

test("a message's own TTL cannot be stopped, so the count has every message on the subjects that are trimmed", async () => {
  const scene = await Scene.open(nats);
  const timed = (limit) => [orders({ allow_msg_ttl: true, max_msgs_per_subject: limit })];
  await define(scene, timed(9));
  await Promise.all([scene.publish("orders.a", 5), scene.publish("orders.b", 2)]);
  const detail = expect.stringContaining("its own TTL");
  expect(lossOf(await planOf(scene, timed(2)))).toMatchObject({ messages: 5, accuracy: "at-most", detail });
});
