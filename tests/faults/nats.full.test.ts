// These mostly wait for deadlines, so they run side by side.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@nats-io/transport-node";
import { afterAll, describe, expect, test } from "vitest";
import { sharedHeadgate } from "../support/headgate.ts";
import { startCluster, startNats, until } from "../support/nats.ts";
import { BETWEEN_HALVES, endOf, HARDEST_POINTS, Scenes } from "./scene.ts";

const { api } = sharedHeadgate();
const started = [];
afterAll(async () => {
  for (const each of started.reverse()) await each.close();
});

async function own(starting) {
  const thing = await starting;
  started.push(thing);
  return thing;
}

describe.concurrent("NATS", { timeout: 400_000 }, () => {
  test("takes a write and never answers, or loses it", async () => {
    const scenes = await own(Scenes.set(api, await own(startNats())));
    await scenes.applyUntil(api, ({ wiretap, point }) => wiretap.loseAt(point));
    const runs = await scenes.expectRecovered(api);
    // A write that was taken is found by reading. One that is not found may yet arrive, so it is not sent again.
    for (const [{ side, request }, { status, error }] of runs) {
      // A snapshot's data is of no use without the answer that describes it.
      const code = request.includes("SNAPSHOT") ? "snapshot-failed" : side === "before" ? "timeout" : undefined;
      // A run is read either before or after its unanswered write has been settled.
      const found = error?.code === "unanswered" ? "timeout" : error?.code;
      expect([status, found], request).toEqual([code ? "failed" : "succeeded", code]);
    }
  });

  test("falls silent for longer than a step waits", async () => {
    const scenes = await own(Scenes.set(api, await own(startNats()), HARDEST_POINTS));
    await scenes.applyUntil(api);
    await scenes.each(async (scene) => {
      const failed = async () => (await endOf(api, scene, 2)).steps.some(({ status }) => status === "failed");
      await until(failed, "a step to fail", 120_000);
      await scene.publishToNewStreams();
      scene.wiretap.mend();
    });
    const runs = await scenes.expectRecovered(api);
    expect(new Set([...runs.values()].map(({ status }) => status))).toEqual(new Set(["failed"]));
  });

  test.for(["2.9", "2.10", "2.15"])("%s restarts", async (version) => {
    const nats = await own(startNats({ version }));
    const scenes = await own(Scenes.set(api, nats, HARDEST_POINTS));
    await scenes.applyUntil(api);
    // A write that is still on its way at the restart would rightly be sent again, and spoil the count.
    await sleep(2000);
    await nats.restart();
    await scenes.each((scene) => scene.publishToNewStreams());
    await scenes.mend();
    // Before 2.11 a restart shifts `created`, and a run does not delete what may be a namesake.
    await scenes.expectRecovered(api, undefined, version === "2.15" ? [] : ["stale"]);
  });

  test("loses its leader", async () => {
    const cluster = await own(startCluster());
    const [leader, follower] = await leaderAndFollower(cluster);
    const points = [BETWEEN_HALVES, ...HARDEST_POINTS.filter(({ side }) => side === "after")];
    const scenes = await own(Scenes.set(api, cluster, points, { replicas: 3, node: follower }));
    await scenes.applyUntil(api);
    await leader.kill();
    await scenes.mend();
    await scenes.each((scene) => endOf(api, scene));
    await cluster.start();
    await scenes.each(({ jsm }) => until(() => allLed(jsm), "every stream and consumer to have a leader"));
    await scenes.each((scene) => scene.publishToNewStreams());
    // Without a leader the cluster refuses or drops writes that have reached it, so any of them may come again.
    await scenes.expectRecovered(api, /./);
    // But what was done before it lost its leader stays done, and a stream that was made is not deleted again.
    const deletions = (writes) => writes.filter((write) => write.startsWith("STREAM.DELETE.")).sort();
    expect(deletions(scenes.all[0].wiretap.writes)).toEqual(["STREAM.DELETE.GONE", "STREAM.DELETE.RETYPED"]);
    await scenes.each(({ wiretap: { writes } }) =>
      expect(writes.slice(writes.indexOf("STREAM.CREATE.RETYPED"))).not.toContain("STREAM.DELETE.RETYPED"),
    );
  });
});

async function leaderAndFollower({ nodes, url }) {
  const system = await connect({ servers: url, user: "sys", pass: "sys" });
  const report = async () => (await system.request("$SYS.REQ.SERVER.PING.JSZ")).json().data.meta_cluster.leader;
  const index = Number((await until(report, "the leader's name").finally(() => system.close())).slice(1)) - 1;
  return [nodes[index], nodes[(index + 1) % nodes.length]];
}

async function allLed(jsm) {
  for await (const name of jsm.streams.names()) {
    const { cluster, state } = await jsm.streams.info(name);
    const consumers = await jsm.consumers.list(name).next();
    if (!cluster.leader || consumers.filter((info) => info.cluster?.leader).length < state.consumer_count) return false;
  }
  return true;
}
