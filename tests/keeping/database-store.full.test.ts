// On PostgreSQL with no store named, snapshots are kept in the database.
import { readdirSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { storeCases } from "./support/store-cases.ts";
import { at, prepareVenture } from "./support/ventures.ts";

const [postgres, nats] = await Promise.all([startPostgres(), startNats({ accounts: 16 })]);
const env = await postgres.createDatabase();
const headgate = await startHeadgate({ env });
afterAll(() => headgate.kill().then(() => Promise.all([postgres.stop(), nats.close()])));

const sql = (text, ...values) => query(env.HEADGATE_DATABASE_URL, text, values);
const remove = (name) => sql("DELETE FROM snapshot_parts WHERE object = $1", name);

/** Kills Headgate once a migration has deleted the original, and starts it as a new container would. */
async function replaceContainer(changes, meanwhile = () => {}) {
  await headgate.restart(changes);
  const venture = await prepareVenture("retype", nats, headgate, {});
  onTestFinished(venture.wiretap.close);
  const reached = venture.wiretap.breakAt(at("after", "STREAM.DELETE.ORDERS"));
  await venture.start();
  await reached;
  await expect.poll(() => venture.isOnServer(), { timeout: 30_000 }).toBe(false);
  await headgate.kill();
  venture.wiretap.mend();
  meanwhile();
  await sql("UPDATE turns SET expires_at = 'epoch'");
  await headgate.restart({ HEADGATE_DATA_DIR: temporaryFolder() });
  return venture;
}

test("a named store that loses a stream's only copy is said to have lost it", async () => {
  const folder = temporaryFolder();
  const empty = () => readdirSync(folder).map((name) => rmSync(`${folder}/${name}`));
  const venture = await replaceContainer({ HEADGATE_SNAPSHOT_URL: pathToFileURL(folder).href }, empty);
  const { status, error } = await venture.ended();
  expect([status, error.detail]).toEqual(["failed", expect.stringMatching(/missing from.*no longer on the server/)]);
  expect(error.detail).not.toMatch(/not deleted|restore snapshot/);
});

test("a migration outlives its container", async () => {
  const venture = await replaceContainer({ HEADGATE_SNAPSHOT_URL: undefined });
  await venture.expectDone(await venture.ended());
});

storeCases(nats, headgate, {
  names: async () => (await sql("SELECT DISTINCT object FROM snapshot_parts")).map(({ object }) => object),
  async read(name) {
    const parts = await sql("SELECT bytes FROM snapshot_parts WHERE object = $1 ORDER BY seq", name);
    return Buffer.concat(parts.map(({ bytes }) => bytes));
  },
  write: (name, bytes) => remove(name).then(() => sql("INSERT INTO snapshot_parts VALUES ($1, 0, $2)", name, bytes)),
  remove,
});

test("the command lists a deleted tenant's snapshot, assigns it, and erases it with that tenant", async () => {
  await headgate.restart({ HEADGATE_SNAPSHOT_TTL: undefined });
  const [gone, heir] = [await addTenant(headgate.api, nats), await addTenant(headgate.api, nats)];
  await ok(headgate.api.post(`${gone.path}/apply`, streams(["A"])));
  const { id } = await ok(headgate.api.post(`${gone.path}/snapshots`, { address: "stream/A" }));
  await ok(headgate.api.post(`${gone.path}/apply`, { mode: "destroy", acknowledge: ["data-loss:*"] }));
  const login = { HEADGATE_URL: headgate.url, HEADGATE_TOKEN: headgate.token };
  const out = async (line) => (await runHeadgate(line.split(" "), login)).stdout;

  await out(`tenants delete ${gone.slug} --yes`);
  expect(await out("snapshots left-behind")).toMatch(new RegExp(`^${id} +${gone.slug} +stream/A `, "m"));
  await out(`snapshots assign ${id} --tenant ${heir.slug}`);
  expect((await ok(headgate.api.get(`/snapshots/${id}`))).tenant).toBe(heir.slug);
  await out(`tenants delete ${heir.slug} --yes --erase-snapshots`);
  expect((await headgate.api.get(`/snapshots/${id}`)).status).toBe(404);
});
