// Replicas on real PostgreSQL.
import { pathToFileURL } from "node:url";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ID, workspace } from "../cli/support.ts";
import { DESCRIBED, descriptions, hold, newFleet } from "../fleet/support.ts";
import { ok, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";
import { BETWEEN_HALVES, endOf, gate, HARDEST_POINTS, Scenes, setScene } from "./scene.ts";

const [nats, postgres] = await Promise.all([startNats({ accounts: 96 }), startPostgres()]);
const cleanUps = [() => nats.close(), () => postgres.stop()];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

/** Gives a function that starts one more replica on a new database. */
async function installation(server = postgres, atEnd = onTestFinished) {
  const env = {
    ...(await server.createDatabase()),
    HEADGATE_ADMIN_TOKEN: "the-same-on-every-replica",
    HEADGATE_SNAPSHOT_URL: pathToFileURL(temporaryFolder()).href,
  };
  const startReplica = async (more = {}) => {
    const replica = await startHeadgate({ env: { ...env, ...more } });
    atEnd(async () => void (await replica.kill()));
    return replica;
  };
  return Object.assign(startReplica, { databaseUrl: env.HEADGATE_DATABASE_URL });
}

/** Holds the locks that `sql` takes, until the result is called. */
async function lock(databaseUrl, sql) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; ${sql}`);
  return () => client.query("COMMIT");
}

/** A second replica joins only once the first holds every run, so that it is known which one works on them. */
async function handOver(points) {
  const startReplica = await installation();
  const first = await startReplica();
  const scenes = await Scenes.set(first.api, nats, points);
  onTestFinished(() => scenes.close());
  await scenes.applyUntil(first.api);
  return { first, scenes, startReplica };
}

describe("a fault", () => {
  test("a replica is killed before or after any write, and the other finishes its runs", async () => {
    const { first, scenes, startReplica } = await handOver();
    await first.kill();
    await scenes.mend();
    await scenes.each((scene) => scene.publishToNewStreams());
    await scenes.expectResumed((await startReplica()).api);
  });

  test("a replica that was paused past its lease writes nothing more when it wakes", async () => {
    const { first, scenes, startReplica } = await handOver(HARDEST_POINTS);
    process.kill(first.pid, "SIGSTOP");
    await scenes.mend();
    await scenes.each((scene) => scene.publishToNewStreams());
    const second = await startReplica();
    await scenes.expectResumed(second.api);
    const runs = await Promise.all(scenes.all.map((scene) => endOf(second.api, scene)));

    process.kill(first.pid, "SIGCONT");
    await until(() => runs.every(({ id }) => lostRuns(first).includes(id)), "it to give up its runs", 120_000);
    await scenes.expectResumed(first.api);
    expect(await Promise.all(scenes.all.map((scene) => endOf(first.api, scene)))).toEqual(runs);
  });

  test("a replica is killed in a fleet plan and in a rollout, and the other does the rest once", async () => {
    const startReplica = await installation();
    // Each tenant is a part, so a wave of ten is shared.
    const inParts = () => startReplica({ HEADGATE_FLEET_PART_SIZE: "1" });
    const first = await inParts();
    const fleet = await newFleet(first, nats, 10);
    await fleet.applyAll();
    const [other, stuck] = [fleet.tenants[0], fleet.tenants[9]];
    const writing = await hold(first, nats, other, "STREAM.UPDATE");
    onTestFinished(writing.close);
    const sql = (text, id) => query(startReplica.databaseUrl, text, [id]);
    /** Starts another replica, and spares it the wait until the dead one's silence is noticed. */
    async function takeOver() {
      const ago = "now() - interval '1 minute'";
      await query(
        startReplica.databaseUrl,
        `UPDATE pgboss.job SET started_on = ${ago} WHERE state = 'active'; UPDATE turns SET expires_at = ${ago}`,
      );
      return inParts();
    }

    // The last tenant's part gets as far as the transaction that stores its plan.
    const unlock = await lock(startReplica.databaseUrl, `SELECT FROM tenants WHERE slug = '${stuck.slug}' FOR UPDATE`);
    const request = { draft: { blueprints: { [fleet.name]: DESCRIBED } } };
    const { id } = await ok(first.api.post("/fleet/plans?wait=0", request));
    const planned = async () => (await ok(first.api.get(`/fleet/plans/${id}`))).progress.done === 9;
    await until(planned, "all but one to be planned");
    const [part] = (await ok(first.api.get(`/fleet/plans/${id}/tenants`))).items;
    expect((await first.api.post(`/plans/${part.planId}/apply`)).body.code).toBe("plan-unfinished");
    await first.kill();
    await unlock();
    const second = await takeOver();
    const plan = await ok(second.api.get(`/fleet/plans/${id}?wait=120`));
    expect(plan).toMatchObject({ status: "ready", tenants: { ready: 10 }, plans: { [part.tenant]: part.planId } });
    const stored = await sql("SELECT id FROM plans WHERE fleet_plan_id = $1", id);
    expect(stored.map((row) => row.id).sort()).toEqual(Object.values(plan.plans).sort());

    const started = await ok(second.api.post(`/fleet/plans/${id}/apply?wait=0`));
    const ran = async () => (await ok(second.api.get(`/rollouts/${started.id}/progress`))).progress.done === 9;
    await until(async () => writing.seen && (await ran()), "all but one to have run");
    writing.on = false;
    await second.kill();
    const third = await takeOver();
    const rollout = await ok(third.api.get(`/rollouts/${started.id}?wait=120`));
    expect(rollout).toMatchObject({ status: "succeeded", progress: { done: 10 } });
    expect(await descriptions(fleet)).toEqual(Array(10).fill("new"));
    const runs = await sql("SELECT id FROM runs WHERE rollout_id = $1", started.id);
    expect(runs.map((row) => row.id).sort()).toEqual(Object.values(rollout.runs).sort());
    const parts = await sql("SELECT FROM pgboss.job WHERE data->>'rolloutId' = $1", started.id);
    expect(parts, "the wave's jobs").toHaveLength(10);
  });

  test("PostgreSQL restarts in the middle of a run, and of a wait for it", async () => {
    const restarting = await startPostgres();
    onTestFinished(() => restarting.stop());
    const headgate = await (await installation(restarting))();
    const scenes = await Scenes.set(
      headgate.api,
      nats,
      HARDEST_POINTS.filter(({ side }) => side === "before"),
    );
    onTestFinished(() => scenes.close());
    const { opened, open } = gate();
    const held = scenes.all.map(({ wiretap, point }) => wiretap.holdAt(point, opened));
    const acknowledge = ["data-loss"];
    const answers = scenes.all.map(({ plan }) => headgate.api.post(`/plans/${plan.id}/apply`, { acknowledge }));
    await Promise.all(held);

    // The writes take effect while there is nowhere to record that.
    await restarting.pause();
    open();
    const interruptions = () => headgate.output().match(/A run was interrupted/g).length;
    await until(() => interruptions() >= scenes.all.length, "every run to miss the database");
    expect((await fetch(`${headgate.url}/readyz`)).status).toBe(503);
    await scenes.each((scene) => scene.publishToNewStreams());
    await restarting.resume();

    await scenes.expectResumed(headgate.api);
    for (const [index, { body }] of (await Promise.all(answers)).entries())
      expect(body.run ?? body, "the caller was told the run's end").toEqual(
        await endOf(headgate.api, scenes.all[index]),
      );
  });
});

function lostRuns(replica) {
  return replica
    .output()
    .split("\n")
    .filter((line) => line.includes("passed to another"))
    .join();
}

describe("two replicas", () => {
  let [startReplica, replicas, apis] = [undefined, [], []];
  beforeAll(async () => {
    startReplica = await installation(postgres, (stop) => cleanUps.push(stop));
    replicas = await Promise.all([startReplica(), startReplica()]);
    apis = replicas.map(({ api }) => api);
  });

  test("apply one plan as one run, and find a rival plan stale", async () => {
    const scene = await setScene(apis[0], nats);
    cleanUps.push(scene.wiretap.close);
    const rival = await ok(apis[1].post(`${scene.path}/plans`, scene.request));
    const calls = [scene.plan, rival].map(({ id }) =>
      Promise.all(apis.map((api) => api.post(`/plans/${id}/apply`, { acknowledge: ["data-loss"] }))),
    );
    const [won, lost] = (await Promise.all(calls)).sort(([a], [b]) => a.status - b.status);
    expect(won.map(({ status, body }) => [status, body.id])).toEqual(Array(2).fill([200, won[0].body.id]));
    expect(lost.map(({ status, body }) => [status, body.code])).toEqual(Array(2).fill([409, "plan-stale"]));
    await scene.expectWhole(apis[1]);
  });

  test("give competing applies the tenant one at a time", async () => {
    const { path, streamNames } = await addTenant(apis[0], nats);
    const names = [..."ABCDEFGHIJKL"];
    const applying = names.map((name, index) => ok(apis[index % 2].post(`${path}/apply`, streams([name], name))));
    const runs = (await Promise.all(applying)).sort((a, b) => a.endedAt.localeCompare(b.endedAt));
    expect(runs.flatMap(({ steps }) => steps.map(({ action, address }) => `${action} ${address}`)).sort()).toEqual(
      names.map((name) => `create stream/${name}`),
    );
    expect(runs.slice(1).filter(({ startedAt }, index) => startedAt < runs[index].endedAt)).toEqual([]);
    expect(await streamNames()).toEqual(names);
    expect((await ok(apis[1].post(`${path}/plans`))).status).toBe("empty");
  });

  test("both give a run's events and its end", async () => {
    const scene = await setScene(apis[0], nats);
    cleanUps.push(scene.wiretap.close);
    const { opened, open } = gate();
    const held = scene.wiretap.holdAt(BETWEEN_HALVES, opened);
    const { id } = await scene.apply(apis[0]);
    await held;
    const waits = apis.map((api) => ok(api.get(`/runs/${id}?wait=120`)));
    const follow = ({ url, token }) =>
      fetch(`${url}/api/v1/runs/${id}/events`, { headers: { authorization: `Bearer ${token}` } });
    const responses = await Promise.all(replicas.map(follow));
    open();

    for (const response of responses) {
      const events = [...(await response.text()).matchAll(/^event: (\w+)\ndata: (.*)$/gm)].map(([, name, data]) => {
        const { address = "", status } = JSON.parse(data);
        return `${name} ${address} ${status}`;
      });
      expect([events[0], events.at(-1)]).toEqual(["run  running", "run  succeeded"]);
      expect(events).toContain("step stream/RETYPED succeeded");
    }
    for (const wait of waits) expect((await wait).status).toBe("succeeded");
    await scene.expectWhole(apis[1]);
  });

  test("apply or approve no fleet plan that is still planning, or that an interrupt has cancelled", async () => {
    const fleet = await newFleet(replicas[0], nats, 2);
    const [planner, operator] = await Promise.all(
      ["planner", "operator"].map((role) => newToken(replicas[1], { role })),
    );
    // Planning begins with a look for held snapshots.
    const unlock = await lock(startReplica.databaseUrl, "LOCK TABLE snapshots");
    const { start, run } = await workspace(planner);
    const { child, ended } = start(`headgate fleet plan --where '${fleet.where}'`);
    const made = async () => (await ok(apis[0].get("/fleet/plans"))).items.find(({ where }) => where === fleet.where);
    const planning = await until(made);
    expect(planning).toMatchObject({ status: "planning", progress: { done: 0, total: 2 } });
    const path = `/fleet/plans/${planning.id}`;
    const refusals = async () =>
      [await apis[0].post(`${path}/apply`), await operator.api.post(`${path}/approve`)].map(({ body }) => body.code);
    expect(await refusals()).toEqual(["plan-unfinished", "plan-unfinished"]);
    expect((await operator.api.post(`${path}/cancel`)).status, "someone else's").toBe(403);

    child.kill("SIGINT");
    const { code, stderr } = await ended;
    expect([code, ID.exec(stderr)[0], (await made()).status]).toEqual([1, planning.id, "cancelled"]);
    expect(await refusals()).toEqual(["plan-unfinished", "plan-unfinished"]);
    expect((await run(`headgate fleet show ${planning.id}`)).stderr).toContain("was cancelled");

    const again = await planner.api.post(`${path}/again?wait=0`);
    expect(again).toMatchObject({ status: 202, body: { status: "planning" } });
    await unlock();
    const next = `/fleet/plans/${again.body.id}`;
    expect(await ok(apis[0].get(`${next}?wait=60`))).toMatchObject({ status: "ready", progress: { done: 2 } });
    expect((await ok(planner.api.post(`${next}/cancel`))).status, "too late").toBe("ready");
    expect((await ok(apis[0].get(`${path}/tenants`))).items).toEqual([]);
  });

  test("cancel a rollout without waiting for a run's row, and that run hears of it", async () => {
    const fleet = await newFleet(replicas[0], nats, 1);
    await fleet.applyAll();
    const [tenant] = fleet.tenants;
    const held = await hold(replicas[0], nats, tenant);
    cleanUps.push(held.close);
    const resources = [...DESCRIBED.resources, { kind: "consumer", stream: "ORDERS", name: "later" }];
    const { id } = await ok(fleet.apply(await fleet.plan({ resources }), {}, "?wait=0"));
    await until(() => held.seen);

    // A batch of commits holds some runs' rows and goes on to others, so a cancel that waited could deadlock.
    const batch = new pg.Client(startReplica.databaseUrl);
    await batch.connect();
    onTestFinished(() => batch.end());
    await batch.query("BEGIN");
    await batch.query("UPDATE runs SET done = done WHERE rollout_id = $1", [id]);
    await ok(apis[1].post(`/rollouts/${id}/cancel`));
    await batch.query("COMMIT");
    held.release();

    expect((await ok(apis[1].get(`/rollouts/${id}?wait=30`))).status).toBe("cancelled");
    expect(await tenant.request("CONSUMER.NAMES.ORDERS")).toMatchObject({ total: 0 });
  });

  test("send a webhook each event that commits once, in whatever order they commit", async () => {
    const webhook = await addWebhook(apis[0], { events: ["drift.cleared"] });
    cleanUps.push(webhook.close);
    const begin = async (tenant) => {
      const client = new pg.Client(startReplica.databaseUrl);
      await client.connect();
      await client.query("BEGIN");
      await client.query("INSERT INTO audit_entries (actor, action, tenant) VALUES ('a', 'drift.cleared', $1)", [
        tenant,
      ]);
      return (end) => client.query(end).finally(() => client.end());
    };
    const [late, undone, early] = [await begin("late"), await begin("undone"), await begin("early")];
    const tenants = () => webhook.events().map(({ data }) => data.tenant);
    await undone("ROLLBACK");
    await early("COMMIT");
    await until(() => tenants().includes("early"));
    await late("COMMIT");
    await until(() => tenants().includes("late"));
    expect(tenants()).toEqual(["early", "late"]);
    expect((await ok(apis[1].get(`${webhook.path}/deliveries`))).items).toHaveLength(2);
  });
});
