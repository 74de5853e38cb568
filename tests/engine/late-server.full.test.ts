import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startNats } from "../support/nats.ts";
import { consumer, S } from "./support/define.ts";
import { draftOf, Scene } from "./support/scene.ts";

test("a run still waits, visibly, for a server that starts more than a minute later", async ({ onTestFinished }) => {
  const nats = await startNats({ start: false, accounts: 1 });
  onTestFinished(() => nats.close());
  const login = await nats.login();
  const scene = await Scene.at(login.profile);
  const run = await scene.applyAndWait(await scene.plan(draftOf([S(), consumer("S.c")])));

  await sleep(61_000);
  expect((await scene.api.get(`/runs/${run.id}`)).body).toMatchObject({
    status: "waiting",
    steps: [{ status: "waiting", waitingFor: expect.stringContaining(String(nats.port)) }, { status: "waiting" }],
  });
  await nats.start();
  expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });
  expect(await (await login.connect()).request("CONSUMER.INFO.S.c")).toMatchObject({ name: "c" });
});
