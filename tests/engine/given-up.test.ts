import { afterAll, expect, test } from "vitest";
import { countStranded } from "../../apps/api/src/nats/stranded.ts";
import { startNats, until } from "../support/nats.ts";

const nats = await startNats({ accounts: 2 });
afterAll(() => nats.close());

test.for([
  { open: "is acknowledged while they are counted", acknowledges: true },
  { open: "stays open", acknowledges: false },
])("a message that was given up counts once, where another $open", async ({ acknowledges }) => {
  const { js, jsm, request } = await nats.account();
  await jsm.streams.add({ name: "S", subjects: ["s"], retention: "interest" });
  await jsm.consumers.add("S", { durable_name: "c", ack_policy: "explicit", max_deliver: 1 });
  const consumer = await js.consumers.get("S", "c");
  await Promise.all([js.publish("s"), js.publish("s")]);
  const open = await consumer.next();
  (await consumer.next()).nak();
  await consumer.next({ expires: 1000 });
  await until(async () => (await consumer.info()).num_ack_pending === 1);

  const session = {
    async request(api, body) {
      if (acknowledges && api === "STREAM.INFO.S") await open.ackAck();
      return request(api, body && JSON.parse(JSON.stringify(body, (_, v) => (typeof v === "bigint" ? Number(v) : v))));
    },
  };
  expect(await countStranded(session, "S")).toEqual({ messages: 1, subjects: ["s"] });
});
