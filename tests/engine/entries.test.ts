import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { gate } from "../faults/scene.ts";
import { startWiretap } from "../faults/wiretap.ts";
import { applied, define, planOf, planRestore } from "../keeping/support/data.ts";
import { ok, runHeadgate } from "../support/headgate.ts";
import { startHubAndLeaf, startNats } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { entry, kv } from "./support/define.ts";
import { bucketOf, put, valueAt } from "./support/entries.ts";
import { changeOf, codesOf, draftOf, Scene } from "./support/scene.ts";

const nats = await startNats({ accounts: 16 });
afterAll(() => nats.close());

const flags = (config = {}, more = {}) => kv("flags", config, more);
const MODE = "kv-entry/flags.mode";

async function tapped(options?) {
  const wiretap = await startWiretap(nats);
  onTestFinished(() => wiretap.close());
  const scene = await Scene.open(nats, await nats.account(options));
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  return { scene, wiretap };
}

describe.each([
  { action: "update", before: [entry("flags.mode", "a")], after: [entry("flags.mode", "b")] },
  { action: "delete", before: [entry("flags.mode", "a")], after: [] },
  { action: "create", before: [], after: [entry("flags.mode", "b")] },
])("an entry's $action", ({ before, after }) => {
  test("leaves an application's write alone, whether that comes before the run or within it", async () => {
    const { scene, wiretap } = await tapped();
    await define(scene, [flags(), ...before]);
    const early = await planOf(scene, [flags(), ...after]);
    // Even the same value is a newer revision.
    await put(scene, "mode", "a");
    expect((await scene.apply(early)).body.code).toBe("plan-stale");

    if (before.length === 0) await (await bucketOf(scene)).delete("mode");
    const { opened, open } = gate();
    const reached = wiretap.holdAt({ request: "$KV.flags.mode", nth: 1, side: "before" }, opened);
    const applying = scene.apply(await planOf(scene, [flags(), ...after]));
    await reached;
    await put(scene, "mode", "theirs");
    open();
    expect((await applying).body).toMatchObject({
      code: "plan-stale",
      detail: expect.stringContaining("an application"),
    });
    expect(await valueAt(scene, "mode")).toBe("theirs");
  });

  test("is made once, though its answer is lost", async () => {
    const { scene, wiretap } = await tapped();
    await define(scene, [flags({ history: 5 }), ...before]);
    const plan = await planOf(scene, [flags({ history: 5 }), ...after]);
    const reached = wiretap.breakAt({ request: "$KV.flags.mode", nth: 1, side: "after" });
    const applying = applied(scene, plan);
    await reached;
    await scene.holds("KV_flags", before.length + 1);
    wiretap.mend();
    await applying;
    expect((await scene.info("kv/flags")).state.last_seq).toBe(before.length + 1);
  });
});

test("a value that an application wrote is shown only to those who may look at the bucket's messages", async () => {
  const scene = await Scene.open(nats);
  await scene.save("team", { resources: [entry("flags.theme", "dark")] });
  await define(scene, [flags(), entry("flags.mode", "a")]);
  await Promise.all([put(scene, "mode", "s3cret"), put(scene, "theme", "s3cret")]);
  const plan = await scene.plan();
  expect(changeOf(plan, MODE).fields).toEqual([
    { path: "value", before: "s3cret", after: "a", drift: true, forcesReplace: false, hidden: false },
  ]);
  const page = `${scene.path}/resources/kv-entry/flags.theme`;
  expect((await ok(scene.api.get(page))).values[0]).toMatchObject({ desired: "dark", live: "s3cret" });

  const { url, token } = scene.headgate;
  for (const args of [["plan"], ["plan", "--markdown"], ["drift"]]) {
    const { stdout } = await runHeadgate([...args, "--tenant", scene.slug], {
      HEADGATE_URL: url,
      HEADGATE_TOKEN: token,
    });
    expect([stdout.includes("(hidden)"), stdout.includes("s3cret")], `${args}`).toEqual([true, false]);
  }

  const tenants = [scene.slug];
  for (const scope of [{ role: "planner" }, { role: "admin", manifests: ["team"] }]) {
    const { api } = await newToken(scene.headgate, { ...scope, tenants });
    const own = await ok(api.post(`${scene.path}/plans`, {}));
    expect(changeOf(own, MODE).fields).toMatchObject([{ before: null, after: "a", drift: true, hidden: true }]);
    const accepting = await api.post(`${scene.path}/drift`, { address: MODE, paths: ["value"], resolution: "accept" });
    expect(accepting.body).toMatchObject({ status: 422, detail: expect.stringContaining("An application wrote") });
    const seen = [own, await ok(api.get(`/plans/${plan.id}`)), await ok(api.get(page)), accepting.body];
    expect(JSON.stringify(seen)).not.toContain("s3cret");
  }

  await applied(scene, plan);
  const kept = [
    await scene.read("/resources/kv-entry/flags.mode/history"),
    await ok(scene.api.get(`/audit?tenant=${scene.slug}`)),
  ];
  expect(JSON.stringify(kept)).toContain(MODE);
  expect(JSON.stringify(kept)).not.toContain("s3cret");
});

test.each(["value", "valueBase64"])(
  "putting %s back over an application's bytes puts the whole value back",
  async (path) => {
    const scene = await Scene.open(nats);
    await define(scene, [flags(), entry("flags.mode", "a")]);
    await put(scene, "mode", new Uint8Array([255]));
    await applied(
      scene,
      await ok(scene.api.post(`${scene.path}/drift`, { address: MODE, paths: [path], resolution: "revert" })),
    );
    expect(await valueAt(scene, "mode")).toBe("a");
  },
);

test("a blueprint's new seed changes nothing where an application has written", async () => {
  const scene = await Scene.open(nats);
  const seeding = (value) => ({ resources: [flags(), entry("flags.mode", value, { ignore: ["value"] })] });
  await ok(scene.api.put(`/blueprints/${scene.slug}`, seeding("1")));
  await scene.patch({ blueprints: [scene.slug] });
  await applied(scene, await scene.plan());
  await put(scene, "mode", "theirs");
  const request = { draft: { blueprints: { [scene.slug]: seeding("2") } }, where: `tenant.slug == "${scene.slug}"` };
  expect((await ok(scene.api.post("/fleet/plans", request))).tenants).toMatchObject({ total: 1, empty: 1 });
});

test("a token for some manifests writes entries in its own buckets alone", async () => {
  const scene = await Scene.open(nats);
  await define(scene, [flags()]);
  const { api } = await newToken(scene.headgate, { role: "operator", tenants: [scene.slug], manifests: ["team"] });
  const ship = (resources) => api.post(`${scene.path}/apply`, { draft: { manifests: { team: { resources } } } });
  expect((await ship([entry("flags.mode", "a")])).body).toMatchObject({
    status: 403,
    detail: expect.stringContaining("kv/flags"),
  });
  expect(await valueAt(scene, "mode")).toBeNull();
  await ok(ship([kv("own"), entry("own.mode", "a")]));
  expect(await valueAt(scene, "mode", "own")).toBe("a");
});

test("a bucket that moves or is restored elsewhere brings its entries, revisions and all", async () => {
  const scene = await Scene.open(nats);
  const [second, third] = [await nats.account(), await nats.account()];
  await Promise.all([scene.connect("second", second.profile), scene.connect("third", third.profile)]);
  const same = entry("flags.same", "s");
  await define(scene, [flags(), entry("flags.mode", "a"), same]);

  const moved = flags({}, { connection: "second", onReplace: "migrate" });
  expect(codesOf((await planOf(scene, [moved, same])).blockers)).toEqual([`conflict:${MODE}`]);
  await define(scene, [moved, entry("flags.mode", "b"), same, entry("flags.new", "n")]);
  const valuesIn = (account) => Promise.all(["mode", "same", "new"].map((key) => valueAt({ account }, key)));
  expect(await valuesIn(second)).toEqual(["b", "s", "n"]);
  expect((await second.request("STREAM.INFO.KV_flags")).state.last_seq).toBe(4);

  const { id } = await ok(scene.api.post(`${scene.path}/snapshots`, { address: "kv/flags" }));
  await applied(scene, await planRestore(scene, id, { connection: "third" }));
  expect([await valuesIn(second), await valuesIn(third)]).toEqual([
    ["b", "s", "n"],
    ["b", "s", "n"],
  ]);
});

test.each([
  ["in two requests", {}, 0],
  ["one by one, if the login has no direct reads", { permissions: { publish: { deny: ["$JS.API.DIRECT.>"] } } }, 1],
])("1,200 entries are read %s", async (_, options, singly) => {
  const { scene, wiretap } = await tapped(options);
  const keys = Array.from({ length: 1200 }, (_, index) => `k${index}`);
  await define(scene, [flags(), entry("flags.x", "${each.key}", { name: "${each.key}", forEach: keys })]);
  await Promise.all([put(scene, "k7", ""), put(scene, "k1100", "other"), (await bucketOf(scene)).delete("k8")]);
  wiretap.subjects.clear();
  const { changes } = await scene.plan();
  expect(changes.map(({ address, action }) => `${action} ${address}`)).toEqual([
    "update kv-entry/flags.k1100",
    "update kv-entry/flags.k7",
    "create kv-entry/flags.k8",
  ]);
  const inBulk = !singly && scene.since("2.11");
  expect(wiretap.subjects.has("$JS.API.STREAM.MSG.GET.KV_flags")).toBe(!inBulk);
});

test("a login that may not publish to the bucket is told which subject it needs", async () => {
  const scene = await Scene.open(nats, await nats.account({ permissions: { publish: { deny: ["$KV.>"] } } }));
  const { body } = await scene.apply(await planOf(scene, [flags(), entry("flags.mode", "a")]));
  expect(body.detail).toContain("may not publish to $KV.flags.mode");
});

test("an entry reaches a bucket in another domain", async () => {
  const { profiles, onLeaf, close } = await startHubAndLeaf();
  onTestFinished(close);
  await define(await Scene.at(profiles.leafByDomain), [flags(), entry("flags.mode", "a"), entry("flags.theme", "b")]);
  expect((await onLeaf("STREAM.MSG.GET.KV_flags", { last_by_subj: "$KV.flags.mode" })).message.data).toBe(btoa("a"));
});

test.each([
  [entry("flags.a b", "x"), "/name", /only letters/],
  [entry("flags.a.*", "x"), "/name", /only letters/],
  [entry("flags.a..b", "x"), "/name", /single dots/],
  [entry("flags.a", "x", { config: { valueBase64: "no!" } }), "/config/valueBase64", /not Base64/],
  [entry("flags.a", "x", { config: { value: "a", valueBase64: "YQ==" } }), "/config/valueBase64", /one value/],
  [entry("flags.a", "x", { bucket: undefined }), "/bucket", /needs a "bucket"/],
])("a faulty entry is refused with its place: %j", async (resource, pointer, detail) => {
  const scene = await Scene.at({ servers: [nats.url] });
  const { body } = await scene.api.post(`${scene.path}/plans`, draftOf([resource]));
  expect(body.errors).toMatchObject([
    { pointer: `/draft/manifests/main/resources/0${pointer}`, detail: expect.stringMatching(detail) },
  ]);
});
