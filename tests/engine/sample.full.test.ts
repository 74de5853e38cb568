import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { freePort } from "@headgate/nats-server";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { ok, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { rawRequests, until } from "../support/nats.ts";

async function startSample(dataDir: string) {
  const sample = await startHeadgate({ args: ["--sample"], dataDir });
  onTestFinished(() => sample.stop());
  return { ...sample, server: await until(() => /Sample NATS: +(\S+)\s/.exec(sample.output())?.[1], "the sample") };
}

test("the sample starts again with its accounts, also when its port is taken", async () => {
  const dataDir = temporaryFolder();
  const first = await startSample(dataDir);
  await first.stop();
  const squatter = createServer((socket) => socket.destroy()).listen(Number(new URL(first.server).port), "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");

  const { api, server } = await startSample(dataDir);
  expect(server).not.toBe(first.server);
  expect(await ok(api.post("/tenants/catalog/plans", {}))).toMatchObject({ status: "empty" });
});

test("a data folder without an operator keeps its accounts with passwords", async () => {
  const dataDir = temporaryFolder();
  mkdirSync(join(dataDir, "sample"));
  writeFileSync(join(dataDir, "sample/sample-port"), String(await freePort()));
  const { server } = await startSample(dataDir);
  const client = await connect({ servers: server, user: "acme", pass: "acme" });
  expect(await rawRequests(client)("INFO").finally(() => client.close())).toMatchObject({ streams: 0 });
});
