// What a plan makes of a server's version. A proxy lets one real server announce any.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { afterAll, describe, expect, test } from "vitest";
import { startNats } from "../support/nats.ts";
import { consumer, kv, S, stream } from "./support/define.ts";
import { codesOf, draftOf, hazardsOf, Scene } from "./support/scene.ts";

const nats = await startNats();
afterAll(() => nats.close());

async function announcing(version: string, onTestFinished) {
  const proxy = createServer((client) => {
    const server = connect(nats.port, "127.0.0.1");
    for (const [one, other] of [
      [client, server],
      [server, client],
    ])
      one.on("error", () => other.destroy());
    client.pipe(server);
    const announced = `"version":"${version}"`;
    server.on("data", (data) =>
      client.write(data.toString("latin1").replace(/^(INFO .*?)"version":"[^"]+"/gm, `$1${announced}`), "latin1"),
    );
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const scene = await Scene.open(nats);
  await scene.connect("default", { ...scene.account.profile, servers: [`nats://127.0.0.1:${proxy.address().port}`] });
  return scene;
}

const withC = (config) => [S(), consumer("S.c", config)];
const started = { deliver_policy: "by_start_time", opt_start_time: "2020-01-01T00:00:00Z" };

/** From `from` to `to`, each version in `yes` finds `code`, and none in `no` does. */
const ROWS = {
  "a lower max_msgs trims in spite of discard: new": {
    from: [S({ discard: "new", max_msgs: 100 })],
    to: [S({ discard: "new", max_msgs: 10 })],
    code: "data-loss:stream/S",
    yes: ["2.10.0", "2.10.5"],
    no: ["2.10.6"],
  },
  "a bucket's lower max_bytes trims": {
    from: [kv("b")],
    to: [kv("b", { max_bytes: 100 })],
    code: "data-loss:kv/b",
    yes: ["2.10.5"],
    no: ["2.10.6"],
  },
  "allow_msg_ttl cannot be turned on": {
    from: [S()],
    to: [S({ allow_msg_ttl: true })],
    code: "unsupported:stream/S",
    yes: ["2.11.0", "2.11.1"],
    no: ["2.11.2"],
  },
  "schedules exclude discard: new": {
    from: [],
    to: [S({ allow_msg_schedules: true, discard: "new" })],
    code: "unsupported:stream/S",
    yes: ["2.12.10", "2.14.2"],
    no: ["2.12.9", "2.14.1"],
  },
  "backoff needs more deliveries than steps": {
    from: [],
    to: withC({ backoff: ["1s", "2s"], max_deliver: 2 }),
    code: "unsupported:consumer/S.c",
    yes: ["2.10.22"],
    no: ["2.10.23"],
  },
  "a consumer with a start time cannot be updated": {
    from: withC(started),
    to: withC({ ...started, description: "changed" }),
    code: "unsupported:consumer/S.c",
    yes: ["2.10.11"],
    no: ["2.10.12"],
  },
  "an unset consumer limit is 0": {
    from: withC({}),
    to: [S({ consumer_limits: { inactive_threshold: "1h" } }), consumer("S.c")],
    code: "limit:stream/S",
    yes: ["2.12.11", "2.14.2"],
    no: ["2.12.12", "2.14.3"],
  },
  "a filtered copy would drain all of a work queue": {
    from: [S({ retention: "workqueue" })],
    to: [S({ retention: "workqueue" }), stream("M", { mirror: { name: "S", filter_subject: "s.a" } })],
    code: "unsupported:stream/M",
    yes: ["2.14.5"],
    no: ["2.12.15", "2.15.1"],
  },
  "a stream's harmless change may lose anything": {
    from: [S()],
    to: [S({ allow_direct: true })],
    code: "data-loss:stream/S",
    yes: ["2.16.0", "3.0.0"],
    no: ["2.15.9"],
  },
  "so may a consumer's, which its stream's protection blocks": {
    from: [S({}, { protect: true }), consumer("S.c")],
    to: [S({}, { protect: true }), consumer("S.c", { ack_wait: "1m" })],
    code: "protected:consumer/S.c",
    yes: ["2.16.0"],
    no: ["2.15.9"],
  },
  "a label loses nothing": {
    from: [S()],
    to: [S({}, { labels: { team: "shop" } })],
    code: "data-loss:stream/S",
    yes: [],
    no: ["2.16.0"],
  },
};

describe.concurrent.for(Object.entries(ROWS))("%s", ([_name, { from, to, code, yes, no }]) => {
  test.for([...yes, ...no])("on %s", async (version, { onTestFinished }) => {
    const scene = await announcing(version, onTestFinished);
    if (from.length > 0) await scene.go({ resources: from });
    const plan = await scene.plan(draftOf(to));
    expect(plan.changes).not.toEqual([]);
    expect(codesOf([...plan.blockers, ...hazardsOf(plan)]).includes(code)).toBe(yes.includes(version));
  });
});

test("an unknown version's plan says that a lower limit for each subject stops publishers", async (context) => {
  const scene = await announcing("2.16.0", context.onTestFinished);
  await scene.go({ resources: [S({ max_msgs_per_subject: 9 })] });
  await scene.publish("s.a");
  const plan = await scene.plan(draftOf([S({ max_msgs_per_subject: 2 })]));
  expect(hazardsOf(plan)[0]).toMatchObject({ messages: 1, detail: expect.stringContaining("must retry") });
});
