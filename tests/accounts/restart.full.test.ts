// A server takes any limits, and at its next start leaves out the streams and consumers that break them.
import { afterAll, describe, expect, test } from "vitest";
import { sharedHeadgate } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { account, hazardsOf, messagesIn, newTenant, publish, stream, user } from "./support.ts";

const { api } = sharedHeadgate();
const ANY = { disk_storage: -1, mem_storage: -1 };

describe.each(["2.10", undefined])("on NATS %s", async (version) => {
  const nats = await startOperator({ version });
  afterAll(() => nats.close());
  const operator = await nats.register(api);

  test("limits that an unmanaged stream or consumer would break are refused", async () => {
    const acme = await newTenant(api, nats, operator);
    await acme.deploy([account(), user()]);
    const { jsm } = await acme.logIn();
    await jsm.streams.add({ name: "LARGE", max_bytes: 2 ** 21 });
    await jsm.streams.add({ name: "OPEN" });
    for (const name of ["a", "b"]) await jsm.consumers.add("OPEN", { durable_name: name, ack_policy: "explicit" });
    const refusalsOf = async (limits) =>
      (await acme.plan([account(limits), user()])).blockers.map(({ code, detail }) => `${code} ${detail}`);
    for (const [limits, cause] of [
      [{ max_bytes_required: true }, /no max_bytes on the stream OPEN/],
      [{ disk_max_stream_bytes: "1MiB" }, /1MiB, below the max_bytes of the stream LARGE/],
      [{ disk_storage: "1MiB" }, /1MiB, and the max_bytes of the stream LARGE reserve 2MiB/],
      [{ max_ack_pending: 10 }, /below that of the consumer a and the consumer b/],
      ...(version ? [[{ consumer: 1 }, /the stream OPEN has 2 consumers/]] : []),
    ])
      expect(await refusalsOf(limits)).toEqual([expect.stringMatching(new RegExp(`^limit .*${cause.source}`))]);
  });

  const [PLAIN, TIERED] = [ANY, { tiered_limits: { R1: ANY } }];
  test.each([
    ["from plain to tiered", PLAIN, TIERED],
    ["from tiered to plain", TIERED, PLAIN],
  ])("limits change %s only in an account with no stream", async (words, before, after) => {
    const acme = await newTenant(api, nats, operator);
    await acme.deploy([account(before), user(), stream("A")]);
    await publish(await acme.logIn(), "a.x", 1);
    expect((await acme.plan([account(after), user(), stream("A")])).blockers).toMatchObject([
      { code: "limit", detail: expect.stringMatching(new RegExp(`${words} limits.*stream/A`)) },
    ]);
    await acme.deploy([account(before), user()]);
    await acme.deploy([account(after), user(), stream("A")]);
    await publish(await acme.logIn(), "a.x", 1);
  });

  test("a tier is not lowered below what its streams reserve, and interrupts below their use", async () => {
    const acme = await newTenant(api, nats, operator);
    await acme.deploy([account({ tiered_limits: { R1: { ...ANY, streams: -1 } } }), user()]);
    const { jsm } = await acme.logIn();
    for (const name of ["A", "B"]) await jsm.streams.add({ name, max_bytes: 2 ** 21 });
    for (const [tiered_limits, cause] of [
      [{ R1: { ...ANY, disk_storage: "1MiB" } }, /R1.disk_storage will be 1MiB/],
      [{ R3: ANY }, /no tier R1/],
    ])
      expect((await acme.plan([account({ tiered_limits }), user()])).blockers).toMatchObject([
        { code: "limit", detail: expect.stringMatching(cause) },
      ]);
    const lowered = await acme.plan([account({ tiered_limits: { R1: { ...ANY, streams: 1 } } }), user()]);
    expect(hazardsOf(lowered)).toMatchObject([{ code: "interruption", detail: expect.stringMatching(/2 are in use/) }]);
  });

  test.each([
    ["plain", (limits) => limits],
    ["tiered", (limits) => ({ tiered_limits: { R1: { ...ANY, ...limits } } })],
  ])("with %s limits, what gets under them in the same plan outlives a restart", async (_, shaped) => {
    const acme = await newTenant(api, nats, operator);
    const worker = (config) => ({ kind: "consumer", stream: "A", name: "worker", config });
    await acme.deploy([account(shaped({})), user(), stream("A"), stream("B", { max_bytes: "9MiB" }), worker({})]);
    const { creds } = await acme.issue();
    await publish(await nats.logIn(creds), "a.x", 5);
    const limits = {
      max_bytes_required: true,
      disk_max_stream_bytes: "1MiB",
      disk_storage: "3MiB",
      max_ack_pending: 10,
    };
    const small = ["A", "B"].map((name) => stream(name, { max_bytes: "1MiB" }));
    await acme.deploy([account(shaped(limits)), user(), ...small, worker({ max_ack_pending: 10 })]);
    await nats.nodes[0].stop();
    await nats.nodes[0].start();
    const application = await nats.logIn(creds);
    expect(await messagesIn(application, "A")).toBe(5);
    expect((await application.request("CONSUMER.NAMES.A")).consumers).toEqual(["worker"]);
    await until(async () => (await acme.plan()).status === "empty", "an empty plan");
  });
});

test("a tier counts a stream's bytes once, whatever its replicas", async ({ onTestFinished }) => {
  const nats = await startOperator({ nodes: 3 });
  onTestFinished(nats.close);
  const acme = await newTenant(api, nats, await nats.register(api));
  const withDisk = (disk_storage) => [
    account({ tiered_limits: { R3: { ...ANY, disk_storage } } }),
    user(),
    stream("A", { num_replicas: 3 }),
  ];
  await acme.deploy(withDisk("10MiB"));
  await publish(await acme.logIn(), "a.x", 10, "x".repeat(100_000));
  expect(hazardsOf(await acme.plan(withDisk("2MiB")))).toEqual([]);
  expect(hazardsOf(await acme.plan(withDisk("512KiB")))).toMatchObject([{ code: "interruption" }]);
});

test("a user that is removed while a server is away is refused there on its return", async ({ onTestFinished }) => {
  const nats = await startOperator({ nodes: 3 });
  onTestFinished(nats.close);
  const acme = await newTenant(api, nats, await nats.register(api));
  await acme.deploy([account(), user(), user({}, "other")]);
  const [removed, kept] = [await acme.issue(), await acme.issue("other")];
  const away = nats.nodes[2];
  const logsIn = ({ creds }) => nats.logIn(creds, { servers: away.url }).then(Boolean, () => false);
  await away.stop();
  await nats.ready();
  const without = [account(), user({}, "other")];
  await until(async () => (await acme.plan(without)).status === "ready", "the others to miss that server");
  await acme.deploy(without);
  await away.start();
  // Its resolver would catch up only after a minute.
  await until(async () => (await logsIn(kept)) && !(await logsIn(removed)), "the revocation to arrive", 30_000);
});
