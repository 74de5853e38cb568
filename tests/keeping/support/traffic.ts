import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { type TestAccount, until } from "../../support/nats.ts";
import { messagesOf } from "./data.ts";

/**
 * A publisher on orders.live and a reader of the consumer `billing`, which try each of `places` in turn, as
 * applications do that follow a move. A publish that fails is not repeated, so a second copy would be Headgate's doing.
 */
export function startTraffic(places: [TestAccount, string][], pauseMs = 15) {
  const acknowledged = new Map<string, number>();
  const read = new Set<string>();
  let [publishing, reading] = [true, true];

  async function publish() {
    for (let count = 0, misses = 0; publishing; count++) {
      const [{ js }] = places[misses % places.length];
      const body = `live ${count}`;
      await js.publish("orders.live", body, { timeout: 2000, retries: 0 }).then(
        ({ seq }) => acknowledged.set(body, seq),
        () => misses++,
      );
      await sleep(pauseMs);
    }
  }

  async function consume() {
    for (let misses = 0; reading; await sleep(2)) {
      const [{ client }, stream] = places[misses % places.length];
      const next = `$JS.API.CONSUMER.MSG.NEXT.${stream}.billing`;
      const message = await client
        .request(next, '{"batch":1,"expires":200000000}', { timeout: 400, noMux: true })
        .catch(() => {});
      if (message?.reply) {
        read.add(message.string());
        message.respond("+ACK");
      } else {
        misses++;
        await sleep(pauseMs + 5);
      }
    }
  }

  const running = Promise.all([publish(), consume()]);
  async function stop() {
    [publishing, reading] = [false, false];
    await running;
  }
  async function flows() {
    const before = acknowledged.size;
    await until(() => acknowledged.size > before + 3 && read.size > 0, "publishes to be acknowledged");
  }

  return {
    acknowledged,
    flows,
    stop,
    /** Every acknowledged publish was read and, if the stream `keeps` them, is stored once under the number it was given. */
    async check([account, stream] = places.at(-1), keeps = true) {
      await flows();
      publishing = false;
      await until(
        () => [...acknowledged.keys()].every((body) => read.has(body)),
        "the consumer to have read every message",
      );
      await stop();
      const numbers = [...acknowledged.values()];
      expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
      if (!keeps) return;
      const stored = (await messagesOf(account, stream)).map(({ data, seq }) => [atob(data), seq]);
      expect(stored.filter(([body]) => acknowledged.has(body))).toEqual([...acknowledged]);
    },
  };
}
