import { afterAll, expect, onTestFinished, test } from "vitest";
import { startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { HARDEST_POINTS, Scenes } from "./scene.ts";

const [nats, headgate] = await Promise.all([startNats(), startHeadgate()]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

// The full tests kill it at every write.
test("after kill -9 around a replace or with subjects parked, the run goes on from there", async () => {
  const scenes = await Scenes.set(headgate.api, nats, HARDEST_POINTS);
  onTestFinished(() => scenes.close());
  const { restore: _, unchanged: __, ...actions } = scenes.all[0].plan.summary;
  expect(Object.values(actions), "the plan has every action").not.toContain(0);

  await scenes.applyUntil(headgate.api);
  await headgate.kill();
  await scenes.mend();
  await scenes.each((scene) => scene.publishToNewStreams());
  await headgate.restart();
  await scenes.expectResumed(headgate.api);
});
