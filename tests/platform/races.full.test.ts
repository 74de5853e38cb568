// Holds a lock in PostgreSQL to stop Headgate at just the moment that matters.
import pg from "pg";
import { afterAll, expect, test } from "vitest";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";

const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
const env = await postgres.createDatabase();
const headgate = await startHeadgate({ env: { ...env, HEADGATE_DRIFT_INTERVAL: "0" } });
const { api } = headgate;
const sql = (text, values) => query(env.HEADGATE_DATABASE_URL, text, values);
afterAll(() => headgate.kill().then(() => Promise.all([postgres.stop(), nats.close()])));

const preview = (path) => api.post(`${path}/plans`, { preview: true });

/** Plans a tenant, and does `meanwhile` after its load has read the versions, and before it reads shared documents. */
async function whileLoading(path, meanwhile) {
  const client = new pg.Client(env.HEADGATE_DATABASE_URL);
  await client.connect();
  await client.query("BEGIN; LOCK TABLE manifests");
  const planning = preview(path);
  await until(async () => (await sql("SELECT FROM pg_locks WHERE NOT granted")).length > 0, "the load to wait");
  await meanwhile().finally(() => client.end());
  await ok(planning);
}

test.each(["/settings", "/blueprints/base"])("%s, saved as A, B and A again, plans as A", async (document) => {
  await ok(api.delete("/settings"));
  const stream = streams([{ name: "A", config: { max_msgs: "${vars.limit}" } }]).draft.manifests.app;
  const isBlueprint = document !== "/settings";
  const put = (limit) => ok(api.put(document, { ...(isBlueprint && stream), variables: { limit } }));
  await put(1000);
  const { path, jsm } = await addTenant(api, nats, { blueprints: isBlueprint ? ["base"] : [] });
  if (!isBlueprint) await ok(api.put(`${path}/manifests/app`, stream));

  await whileLoading(path, () => put(10));
  await put(1000);
  await ok(api.post(`${path}/apply`));
  expect((await jsm.streams.info("A")).config.max_msgs).toBe(1000);
});

test("a tenant that cannot be loaded fails alone, among those that are loaded with it", async () => {
  const tenants = [];
  for (let count = 0; count < 6; count++) tenants.push(await addTenant(api, nats));
  const [first, ...together] = tenants;
  // With a new revision, since background work may have loaded it already.
  await sql("UPDATE tenants SET body = 'not JSON', revision = revision + 1 WHERE slug = $1", [together[2].slug]);
  let answers = [];
  await whileLoading(first.path, async () => {
    answers = together.map(({ path }) => preview(path));
    // They take the same way up to the load, so they wait for it by the time that these have been answered.
    for (const { path } of tenants) await api.get(`${path}/connections`);
  });
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([201, 201, 500, 201, 201]);
});
