import { afterAll, expect, onTestFinished, test } from "vitest";
import { startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { gate, Scenes, WRITES } from "./scene.ts";

const [nats, headgate] = await Promise.all([startNats(), startHeadgate()]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

test("on 2.9, which keeps no owner mark, a run goes on after kill -9 before or after any write", async () => {
  const old = await startNats({ version: "2.9" });
  const scenes = await Scenes.set(headgate.api, old);
  onTestFinished(() => scenes.close().then(() => old.close()));
  await scenes.applyUntil(headgate.api);
  await headgate.kill();
  await scenes.mend();
  await scenes.each((scene) => scene.publishToNewStreams());
  await headgate.restart();
  await scenes.expectResumed(headgate.api);
});

test("SIGTERM finishes the steps that have begun, and the next start does the rest", async () => {
  const points = ["STREAM.DELETE.RETYPED", "STREAM.UPDATE.LEFT"].map((request) => ({
    request,
    nth: 1,
    side: "before",
  }));
  const scenes = await Scenes.set(headgate.api, nats, points);
  onTestFinished(() => scenes.close());
  const { opened, open } = gate();

  const held = scenes.all.map(({ wiretap, point }) => wiretap.holdAt(point, opened));
  const answers = Promise.all(
    scenes.all.map(({ plan }) => headgate.api.post(`/plans/${plan.id}/apply`, { acknowledge: ["data-loss"] })),
  );
  await Promise.all(held);

  const stopped = headgate.stop();
  await until(async () => (await fetch(`${headgate.url}/readyz`)).status === 503, "readiness to end");
  for (const answer of await answers) expect(answer).toMatchObject({ status: 503, body: { code: "stopping" } });
  open();
  expect(await stopped).toBe(0);
  expect(headgate.output()).not.toContain('"level":"error"');

  await scenes.each(async ({ jsm, wiretap, publishToNewStreams }) => {
    expect(wiretap.writes.length, "it stopped early").toBeLessThan(WRITES.length);
    expect((await jsm.streams.info("RETYPED")).config.retention).toBe("workqueue");
    expect((await jsm.consumers.info("RETYPED", "follower")).name).toBe("follower");
    const subjects = (await jsm.streams.list().next()).flatMap(({ config }) => config.subjects);
    expect(subjects).toEqual(expect.arrayContaining(["left", "right"]));
    await publishToNewStreams();
  });
  await headgate.restart();
  await scenes.expectResumed(headgate.api);
});
