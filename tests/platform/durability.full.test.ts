// No test can cut the power. These hold what is answered against what the system was asked to sync by then.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { copyBlankDatabase, ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { addTenant, streams } from "../support/tenant.ts";

const SYNC_LOG = join(temporaryFolder(), "syncs");
const env = { SYNC_LOG, NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "record-syncs.cjs"))}` };
const dataDir = temporaryFolder();
await copyBlankDatabase(dataDir);
const [nats, headgate] = await Promise.all([startNats(), startHeadgate({ env, dataDir })]);
const { api } = headgate;
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

const noted = () => readFileSync(SYNC_LOG, "utf8").split("\n");

async function notedDuring(work) {
  writeFileSync(SYNC_LOG, "");
  await work();
  return noted();
}

function expectPutInPlace(lines, file) {
  const at = lines.findIndex((line) => line.startsWith("rename ") && line.endsWith(` ${file}`));
  expect(at, file).toBeGreaterThan(0);
  expect(lines[at + 1]).toBe(`sync ${dirname(file)}`);
  return lines.slice(0, at).includes(`sync ${lines[at].split(" ")[1]}`);
}

test("the first start syncs the secret key, and a database that was never synced", () => {
  expect(expectPutInPlace(noted(), join(dataDir, "secret-key"))).toBe(true);
  expect(noted()).toContain(`sync ${join(dataDir, "database/PG_VERSION")}`);
});

test("each commit's log is synced before it is answered", async () => {
  for (let index = 0; index < 20; index++) {
    const lines = await notedDuring(() => ok(api.put(`/tenants/t${index}`, {})));
    expect(lines).toContainEqual(expect.stringMatching(/^sync .*\/database\/pg_wal\/[\dA-F]{24}$/));
  }
});

test("a snapshot, its folder and that folder's name are synced before it is ready", async () => {
  const { path } = await addTenant(api, nats);
  await ok(api.post(`${path}/apply`, streams(["A"])));
  const lines = await notedDuring(() => ok(api.post(`${path}/snapshots`, { address: "stream/A" })));
  const folder = join(dataDir, "snapshots");
  const wanted = [dataDir, join(folder, readdirSync(folder)[0]), folder].map((each) => `sync ${each}`);
  expect(lines.filter((line) => wanted.includes(line))).toEqual(wanted);
});

test("a checkpoint syncs the tables, and a backup and a new key are synced before they are reported", async () => {
  expect(await notedDuring(headgate.stop)).toContainEqual(expect.stringMatching(/^sync .*\/database\/base\//));
  const file = join(temporaryFolder(), "headgate.backup");
  const run = (...args) => notedDuring(() => runHeadgate([...args, "--data-dir", dataDir], env));
  expect(expectPutInPlace(await run("backup", file), file)).toBe(true);
  const rotation = await run("rotate-key");
  expect(expectPutInPlace(rotation, join(dataDir, "secret-key.next"))).toBe(true);
  expectPutInPlace(rotation, join(dataDir, "secret-key"));
});
