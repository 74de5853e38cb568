// Replicas on real PostgreSQL.
import { pathToFileURL } from "node:url";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DESCRIBED, hold, newFleet } from "../fleet/support.ts";
import { ok, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";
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
  const startReplica = async () => {
    const replica = await startHeadgate({ env });
    atEnd(async () => void (await replica.kill()));
    return replica;
  };
  return Object.assign(startReplica, { databaseUrl: env.HEADGATE_DATABASE_URL });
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
