import { afterAll, describe, expect, test } from "vitest";
import { draftOf, Scene } from "../engine/support/scene.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newToken, newUser } from "../support/people.ts";
import { actionCases } from "./cases.ts";
import { act, blockerOf, C, countsOf, S, sequences, shop } from "./support.ts";

const nats = await startNats({ accounts: 32 });
afterAll(() => nats.close());
const purge = { type: "purge", address: S };
const drop = { type: "delete-message", address: S, seq: 1 };

describe.concurrent("actions", () => actionCases(nats));

describe.concurrent("what guards them", () => {
  test("protection holds under any address, and an override of once is used up", async () => {
    const scene = await shop(nats, { stream: { retention: "interest" }, keys: { protect: true } });
    for (const action of [purge, drop, { type: "reset", address: C, to: "end" }])
      expect(await blockerOf(scene, action)).toMatch(/^protected: stream\/S is protected/);
    await scene.patch({ overrides: { [S]: { protect: "once" } } });
    await act(scene, drop, ["data-loss 1"]);
    expect(await blockerOf(scene, purge)).toMatch(/^protected/);

    const renamed = { kind: "stream", name: "alias", protect: true, config: { name: "REAL", subjects: ["real"] } };
    await ok(scene.apply(await scene.plan(draftOf([...scene.resources, renamed]))));
    await scene.publish("real");
    expect(await blockerOf(scene, { ...purge, address: "stream/REAL" })).toMatch(/That is stream\/alias/);
  });

  test("an unmanaged stream has the default protection, and another tenant's is a takeover", async () => {
    const owner = await shop(nats);
    const other = await Scene.open(nats, owner.account);
    expect(countsOf(await other.plan({ actions: [purge] }))).toEqual(["data-loss 10", "takeover"]);
    await other.byHand("stream/LOOSE", { subjects: ["loose"] });
    await other.publish("loose", 3);
    await other.patch({ defaultProtect: true });
    const loose = { ...purge, address: "stream/LOOSE" };
    expect(await blockerOf(other, loose)).toMatch(/^protected: .*defaultProtect/);
    await other.patch({ overrides: { "stream/LOOSE": { protect: "once" } } });
    await act(other, loose, ["data-loss 3"]);
    expect((await other.info("stream/LOOSE")).state.messages).toBe(0);
  });

  test("they need acknowledgement, approval and the right token, and are audited one by one", async () => {
    const scene = await shop(nats);
    const actions = [drop, { ...drop, seq: "2" }];
    const oneCall = (api, acknowledge = [`data-loss:${S}`]) =>
      api.post(`${scene.path}/apply`, { actions, acknowledge });
    const token = async (scope) => (await newToken(sharedHeadgate(), { tenants: [scene.slug], ...scope })).api;
    expect((await oneCall(scene.api, [])).body.code).toBe("hazards-unacknowledged");
    expect((await oneCall(await token({ role: "planner" }))).status).toBe(403);
    const stranger = await token({ role: "operator", manifests: ["other"] });
    expect((await oneCall(stranger)).status).toBe(403);
    expect((await stranger.get(`${scene.path}/resources/${C}/stuck-message`)).status).toBe(403);
    await scene.patch({ requireApproval: "hazards" });
    const { api: colleague } = await newUser(sharedHeadgate(), { role: "operator", tenants: [scene.slug] });
    const { code, plan } = (await oneCall(colleague)).body;
    expect(code).toBe("approval-required");
    expect(await sequences(scene)).toHaveLength(10);

    const owner = await token({ role: "operator", manifests: ["main"] });
    await ok(owner.post(`/plans/${plan.id}/approve`, {}));
    await ok(scene.apply(plan));
    const { items } = await ok(scene.api.get(`/audit?tenant=${scene.slug}&action=run.succeeded`));
    const entry = await ok(scene.api.get(`/audit/${items[0].id}`));
    expect(Object.values(entry.after)).toEqual([{ seq: 1 }, { seq: 2 }]);
  });

  test("a stream that was made again since the plan is left alone", async () => {
    const scene = await shop(nats);
    const plan = await scene.plan({ actions: [purge] });
    const config = await scene.config(S);
    await scene.account.request("STREAM.DELETE.S");
    await scene.account.request("STREAM.CREATE.S", config);
    await scene.publish("s.a", 3);
    expect((await scene.apply(plan)).body.code).toBe("plan-stale");
    expect(await sequences(scene)).toHaveLength(3);
  });

  test("what another consumer holds counts as lost, and a message is not put where it would be dropped", async () => {
    const scene = await shop(nats, { stream: { retention: "interest" }, consumers: { c: {}, d: {} } });
    expect(countsOf(await scene.plan({ actions: [{ type: "reset", address: C, to: "end" }] }))).toEqual([
      "skip 10",
      "data-loss ~10",
    ]);
    const { run } = await act(scene, drop, ["data-loss 1"]);
    for (const name of ["c", "d"]) await scene.account.request(`CONSUMER.DELETE.S.${name}`);
    const { blockers } = await ok(scene.api.post(`/snapshots/${run.steps[0].snapshotId}/restore`, {}));
    expect(blockers).toMatchObject([{ code: "conflict", detail: expect.stringMatching(/would drop it/) }]);
  });

  test("a managed key is not purged", async () => {
    const scene = await Scene.open(nats);
    const entry = { kind: "kv-entry", bucket: "flags", name: "on", config: { value: "1" } };
    await ok(scene.apply(await scene.plan(draftOf([{ kind: "kv", name: "flags" }, entry]))));
    await scene.publish("$KV.flags.old");
    expect(await blockerOf(scene, { ...purge, address: "kv/flags" })).toMatch(/^conflict: .*kv-entry\/flags.on/);
    await act(scene, { ...purge, address: "kv/flags", subject: "$KV.flags.old" }, ["data-loss 1"]);
  });

  test("bad input names its place", async () => {
    const scene = await shop(nats, { count: 1 });
    const cases = [
      [{ actions: [{ ...purge, subject: "" }] }, "/actions/0/subject"],
      [{ actions: [{ ...purge, subject: "a b" }] }, "/actions/0/subject"],
      [{ actions: [{ ...purge, keep: 1, before: 2 }] }, "/actions/0/keep"],
      [{ actions: [{ ...purge, address: C }] }, "/actions/0/address"],
      [{ actions: [{ ...purge, address: "stream/*" }] }, "/actions/0/address"],
      [{ actions: [{ type: "reset", address: C, to: "09:00" }] }, "/actions/0/to"],
      [{ actions: [{ type: "pause", address: C, until: "2001-01-01T00:00:00Z" }] }, "/actions/0/until"],
      [{ actions: [drop, drop] }, "/actions/1"],
      [{ actions: [purge], only: [S] }, "/only"],
      [{ actions: Array(101).fill(purge) }, "/actions"],
    ];
    for (const [request, pointer] of cases)
      expect((await scene.api.post(`${scene.path}/plans`, request)).body.errors, pointer).toMatchObject([{ pointer }]);
    expect(await blockerOf(scene, { type: "resume", address: "consumer/S.cc" })).toMatch(/no consumer\/S.cc/);
  });
});

test("messages are paged from a sequence or a time, by subject and by text, and read whole", async () => {
  const scene = await shop(nats);
  const path = `/resources/${S}/messages`;
  const read = async (query) => {
    const seen = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await scene.read(`${path}?limit=2&${query}${cursor && `&cursor=${cursor}`}`);
      seen.push(...page.items.map(({ sequence }) => Number(sequence)));
      cursor = page.nextCursor;
    }
    return seen;
  };
  const { time } = await scene.read(`${path}/6`);
  expect(await read("seq=7")).toEqual([7, 8, 9, 10]);
  expect(await read("seq=6&order=newest&subject=s.a")).toEqual([5, 3, 1]);
  expect(await read(`time=${time}&subject=s.b`)).toEqual([6, 8, 10]);
  expect(await read("q=1")).toEqual([10, 1]);
  for (const query of ["seq=11", "time=2001-01-01T00:00:00Z"])
    expect((await scene.api.get(`${scene.path}${path}?${query}`)).body).toMatchObject({
      status: 422,
      detail: expect.stringMatching(/1 to 10/),
    });

  await scene.publish("s.a", 1, Buffer.alloc(5000, 255));
  expect((await scene.read(`${path}?limit=1`)).items).toMatchObject([{ truncated: true, size: 5000 }]);
  expect(Buffer.from((await scene.read(`${path}/11`)).data, "base64")).toEqual(Buffer.alloc(5000, 255));
  expect(await scene.info(C)).toMatchObject({ num_pending: 11, delivered: { consumer_seq: 0 } });
});
