import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { send } from "../src/features/webhooks/send.ts";
import { parseAllowList } from "../src/nats/allow-list.ts";

test("a webhook's name is dialled only if its address is allowed", async () => {
  let received = 0;
  const receiver = createServer((_request, response) => response.end(String(++received)));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const message = {
    url: `http://localhost:${receiver.address().port}/`,
    secret: btoa("a secret"),
    id: "1",
    payload: "{}",
  };
  const sendWithin = (range) => send(message, parseAllowList([range]), new AbortController().signal);
  expect((await sendWithin("10.0.0.0/8")).error).toContain("HEADGATE_ALLOW_HOSTS");
  expect(received).toBe(0);
  expect(await sendWithin("127.0.0.1")).toEqual({ responseStatus: 200, error: null });
  receiver.close();
});
