import { Kvm } from "@nats-io/kv";
import { expect, test } from "vitest";
import { account, newTenant, stream, user } from "../../accounts/support.ts";
import { changeOf, hazardsOf, Scene } from "../../engine/support/scene.ts";
import { gate } from "../../faults/scene.ts";
import { ok, runHeadgate, sharedHeadgate, uniqueSlug } from "../../support/headgate.ts";
import type { TestNats } from "../../support/nats.ts";
import { startOperator } from "../../support/operator.ts";
import { billing, define, expectSettled, fill, messagesOf, ORDERS, orders } from "./data.ts";
import { prepareMove } from "./online-cases.ts";
import { startTraffic } from "./traffic.ts";
import { at } from "./ventures.ts";

const planMove = ({ api, path }: Pick<Scene, "api" | "path">, body: object = { to: "own" }) =>
  ok(api.post(`${path}/move`, body));
const namesOn = async ({ request }) => (await request("STREAM.NAMES")).streams ?? [];

/** Whole tenants, from `old` to `own`. */
export function tenantMoveCases(old: TestNats, own: TestNats) {
  test("one command moves all that a tenant manages, while it publishes and consumes", async ({ onTestFinished }) => {
    const [scene, home] = [await Scene.open(old), await own.account()];
    await scene.connect("own", home.profile);
    await define(scene, [
      orders({}, { protect: true }),
      billing({ ack_wait: "1s" }),
      stream("AUDIT", {}, { connection: "default" }),
      { kind: "stream", name: "MIRROR", config: { mirror: { name: "AUDIT" } } },
      { kind: "kv", name: "flags" },
      { kind: "kv-entry", bucket: "flags", name: "dark", config: { value: "on" } },
    ]);
    await scene.byHand("stream/THEIRS");
    await scene.publish("audit.a", 3);
    await (await new Kvm(scene.account.js).open("flags")).put("theirs", "kept");
    const traffic = startTraffic([
      [scene.account, "ORDERS"],
      [home, "ORDERS"],
    ]);
    onTestFinished(traffic.stop);
    await traffic.flows();

    const plan = await planMove(scene);
    expect(plan.warnings).toContainEqual(
      expect.objectContaining({ code: "not-moved", detail: expect.stringContaining("THEIRS") }),
    );
    expect(
      hazardsOf(plan)
        .flatMap(({ address, online }) => (online ? address : []))
        .sort(),
    ).toEqual(["kv/flags", "stream/AUDIT", ORDERS]);
    const { url, token } = scene.headgate;
    const flags = ["--to", "own", "--yes", "--ack", "interruption:*", "--ack", "data-loss:stream/MIRROR"];
    const ran = await runHeadgate(["tenants", "move", scene.slug, ...flags], {
      HEADGATE_URL: url,
      HEADGATE_TOKEN: token,
    });
    expect(ran, ran.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("Publishers waited") });
    expect(ran.stdout).toContain("Rewind stream/ORDERS to its snapshot, losing later messages");
    await traffic.check();
    await expectSettled(scene);
    expect(await namesOn(scene.account)).toEqual(["THEIRS"]);
    expect((await (await new Kvm(home.js).open("flags")).get("theirs")).string()).toBe("kept");
    await scene.headgate.api.get(scene.path).then(({ body }) => expect(body.defaultConnection).toBe("own"));
    expect(await namesOn(home)).toEqual(["AUDIT", "KV_flags", "MIRROR", "ORDERS"]);
  });

  test("if one stream cannot change over, none does, and an ordinary plan still migrates them", async (context) => {
    const others = [stream("AUDIT")];
    const { scene, home, from, into, before } = await prepareMove([old, own], { others }, context.onTestFinished);
    const plan = await planMove(scene);
    const editing = before(into, "STREAM.RESTORE.AUDIT", () => scene.byHand("stream/AUDIT", { description: "edited" }));
    const { run } = (await scene.apply(plan)).body;
    await editing;
    expect(run.steps).toMatchObject([{ status: "stale" }, { error: { code: "dependency" } }]);
    expect(from.writes.filter((write) => !write.includes("CREATE"))).toEqual([]);
    expect(await namesOn(home)).toEqual([]);
    expect(run.steps.filter(({ snapshotId }) => snapshotId)).toEqual([]);
    expect(run.error.detail).not.toContain("split");

    const next = await scene.plan();
    expect(hazardsOf(next)).toMatchObject([{ online: true }, { online: true }]);
    await ok(scene.apply(next));
    expect(await messagesOf(home)).toHaveLength(20);
  });

  test("a move that goes on offers nothing to undo, and a cancelled one is given up by moving back", async (context) => {
    const others = [stream("AUDIT", {}, { connection: "default" })];
    const { scene, home, from } = await prepareMove([old, own], { others }, context.onTestFinished);
    const env = { HEADGATE_URL: scene.headgate.url, HEADGATE_TOKEN: scene.headgate.token };
    const { opened, open } = gate();
    const plan = await planMove(scene);
    const held = from.holdAt(at("before", "STREAM.UPDATE.ORDERS"), opened);
    const run = await ok(scene.apply(plan, {}, "?wait=0"));
    await held;
    const [{ stdout }] = await Promise.all([
      runHeadgate(["runs", "show", run.id], env),
      ok(scene.api.post(`/runs/${run.id}/cancel`)),
    ]).finally(open);
    expect(stdout).toMatch(/running/i);
    expect(stdout).toMatch(/replace +stream\/ORDERS/);
    expect(stdout).not.toContain("snapshots restore");
    // On a busy machine the held update times out first.
    expect(["cancelled", "failed"]).toContain((await scene.ended(run)).status);

    const back = await runHeadgate(["tenants", "move", scene.slug, "--to", "default", "--yes"], env);
    expect(back.code, back.stderr).toBe(0);
    expect((await scene.plan()).changes).toEqual([]);
    expect([await namesOn(scene.account), await namesOn(home)]).toEqual([["AUDIT", "ORDERS"], []]);
  });

  test("a stream in memory that goes during its move is not said to be as it was", async (context) => {
    const others = [stream("HOT", { storage: "memory" })];
    const { scene, into, before } = await prepareMove([old, own], { others }, context.onTestFinished);
    await scene.publish("hot.a", 3);
    const plan = await planMove(scene);
    const losing = before(into, "STREAM.RESTORE.HOT", () => scene.account.request("STREAM.DELETE.HOT"));
    const { run } = (await scene.apply(plan)).body;
    await losing;
    const { error, snapshotId } = run.steps.find(({ address }) => address === "stream/HOT");
    expect([error.detail, snapshotId]).toEqual([expect.stringContaining("--recover"), expect.any(String)]);
    expect(error.detail).not.toContain("as it was");
    expect(run.error.detail).toMatch(/^stream\/HOT: /);
  });

  test("a move that splits the tenant says so, and the next replaces only its own unfinished copy", async (context) => {
    const others = [stream("AUDIT"), billing()];
    const { scene, home, into, before } = await prepareMove([old, own], { others }, context.onTestFinished);
    const plan = await planMove(scene);
    // A stream that has its subjects keeps the copy from opening.
    const obstructing = before(into, "STREAM.UPDATE.ORDERS", async () => {
      await home.request("STREAM.CREATE.RIVAL", { name: "RIVAL", subjects: ["orders.>"] });
      return (await home.request("STREAM.INFO.ORDERS")).config;
    });
    const { run } = (await scene.apply(plan)).body;
    expect(run.error.detail).toMatch(
      /split.* Moved to "own": stream\/AUDIT\. Still on "default": stream\/ORDERS\..* plan and apply again/,
    );
    expect(run.steps.flatMap(({ address, snapshotId }) => (snapshotId ? address : []))).toEqual(["stream/AUDIT"]);
    await home.request("STREAM.DELETE.RIVAL");

    const copy = await obstructing;
    await home.request("STREAM.CREATE.ORDERS", copy);
    await home.request("CONSUMER.CREATE.ORDERS.billing", {
      stream_name: "ORDERS",
      config: { durable_name: "billing" },
    });
    const blockedWith = async (change) => {
      await home.request("STREAM.UPDATE.ORDERS", { ...copy, ...change });
      return (await scene.plan()).blockers.find(({ address }) => address === ORDERS)?.detail;
    };
    expect(await blockedWith({ metadata: { "headgate.owner": "elsewhere/other" } })).toContain('the tenant "other"');
    expect(await blockedWith({ description: "" })).toContain("plan again when it has ended");
    expect(await blockedWith({})).toBeUndefined();
    const next = await scene.plan();
    expect(next.blockers).toEqual([]);
    expect(hazardsOf(next)).toMatchObject([{ address: ORDERS, online: true }]);
    await ok(scene.apply(next));
    expect(await messagesOf(home)).toHaveLength(20);
    await expectSettled(scene);
  });

  // Alone, since its login makes the server reload.
  test.sequential("a login without the optional permissions migrates offline, and the plan says why", async () => {
    const permissions = { publish: { deny: ["$JS.API.CONSUMER.RESET.>"] } };
    const [scene, home] = [await Scene.open(old), await own.account({ permissions })];
    await scene.connect("own", home.profile);
    await define(scene, [orders()]);
    await fill(scene.account, 3);
    const plan = await planMove(scene);
    const detail = expect.stringContaining("may not publish to $JS.API.CONSUMER.RESET.ORDERS.*");
    expect(changeOf(plan, ORDERS).hazards).toMatchObject([{ online: false, detail }]);
    await ok(scene.apply(plan));
    expect(await messagesOf(home)).toHaveLength(3);
    for (const body of [{ to: "onw" }, { to: "own", from: "own" }])
      expect((await scene.api.post(`${scene.path}/move`, body)).body).toMatchObject({
        status: 422,
        errors: [{ pointer: "/to" }],
      });
  });

  test("under an operator, the streams go to the new operator's account, and the old account stays", async (context) => {
    const { api } = sharedHeadgate();
    const servers = await Promise.all([1, 2].map(() => startOperator({ version: "2.15" })));
    context.onTestFinished(() => Promise.all(servers.map((nats) => nats.close())));
    const names = servers.map(() => uniqueSlug("operator"));
    for (const [index, name] of names.entries()) await ok(api.put(`/operators/${name}`, servers[index].document));
    const tenant = await newTenant(api, servers[0], names[0]);
    const resources = [account(), user(), stream()];
    await tenant.deploy(resources);
    await (await tenant.logIn()).js.publish("orders.a", "kept");
    await ok(api.put(`${tenant.path}/connections/own`, { operator: names[1] }));
    const early = await planMove({ api, path: tenant.path });
    expect(early.blockers).toMatchObject([
      { detail: expect.stringContaining("Define a resource of the kind account") },
    ]);

    const there = [
      account(undefined, { name: "own", connection: "own" }),
      { ...user({}, "app-own"), connection: "own" },
    ];
    await tenant.deploy([...resources, ...there]);
    const client = await servers[1].logIn((await tenant.issue("app-own")).creds);
    const plan = await planMove({ api, path: tenant.path });
    expect(plan.changes).toMatchObject([{ address: ORDERS, hazards: [{ online: true }] }]);
    await tenant.apply(plan);
    expect((await client.js.publish("orders.a", "next")).seq).toBe(2);
    expect((await tenant.plan()).changes).toEqual([]);
  });
}
