import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { newSecretKey, ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { fillInstallation } from "./installation.ts";
import { startPooler } from "./pooler.ts";

const [postgres, nats] = [await startPostgres(), await startNats()];
afterAll(() => Promise.all([postgres.stop(), nats.close()]));

async function start(env = {}) {
  const headgate = await startHeadgate({ env });
  onTestFinished(async () => void (await headgate.kill()));
  return headgate;
}

/** Searches every table, so that a secret which a rotation does not know of is found too. */
async function sealedTexts(url) {
  const [{ all }] = await query(url, "SELECT schema_to_xml('public', false, false, '')::text AS all");
  return all.match(/(?<=>)v1:[\w-]+/g);
}

test("replicas can make their first start at once, agree on the admin token, and lose no PATCH", async () => {
  const env = { ...(await postgres.createDatabase()), HEADGATE_ADMIN_TOKEN: undefined };
  const replicas = await Promise.all([start(env), start(env)]);
  expect(replicas[0].token).toBe(replicas[1].token);
  for (const path of ["/tenants/acme", "/tenants/acme/manifests/shop", "/blueprints/base", "/settings"]) {
    const patch = (index) => ok(replicas[index % 2].api.patch(path, { variables: { [`k${index}`]: index } }));
    await Promise.all(Array.from({ length: 40 }, (_, index) => patch(index)));
    expect(Object.keys((await ok(replicas[0].api.get(path))).variables)).toHaveLength(40);
  }
  for (const sql of [
    "UPDATE audit_entries SET actor = 'another'",
    "DELETE FROM audit_entries",
    "TRUNCATE audit_entries",
  ]) {
    await expect(query(env.HEADGATE_DATABASE_URL, sql)).rejects.toThrow("append-only");
  }
});

test("while PostgreSQL is away it is alive but not ready, and then it carries on", async () => {
  const { api, url, output } = await start(await postgres.createDatabase());
  const status = async (path) => (await fetch(url + path)).status;
  const writes = Promise.all(Array.from({ length: 100 }, (_, index) => api.put(`/tenants/t${index}`, {})));
  await postgres.pause();
  expect((await writes).filter((answer) => answer.status !== 201 && answer.status !== 503)).toEqual([]);
  expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
  expect((await api.get("/tenants")).body).toMatchObject({ status: 503, code: "unavailable" });
  await postgres.resume();
  await expect.poll(() => status("/readyz"), { timeout: 30_000 }).toBe(200);
  expect((await api.put("/tenants/acme", {})).status).toBe(201);
  expect(output()).not.toContain('"level":"error"');
});

test("an embedded installation moves to PostgreSQL, where its key is rotated and it is backed up while it runs", async () => {
  const embedded = await start();
  const { expectSame, expectSnapshotRestores, close } = await fillInstallation(embedded, nats);
  onTestFinished(close);
  await embedded.stop();
  const { HEADGATE_DATABASE_URL } = await postgres.createDatabase();
  const move = () => runHeadgate(["move-database", HEADGATE_DATABASE_URL, "--data-dir", embedded.dataDir]);
  expect(await move()).toMatchObject({ code: 0 });
  expect(await move()).toMatchObject({ code: 1, stderr: expect.stringContaining("already") });
  const env = {
    HEADGATE_DATABASE_URL,
    HEADGATE_SECRET_KEY: readFileSync(join(embedded.dataDir, "secret-key"), "utf8"),
  };
  const moved = await start(env);
  await embedded.restart();
  expect((await embedded.api.post("/tenants/acme/apply")).body.code).toBe("standby");
  await embedded.stop();

  const HEADGATE_SECRET_KEY = newSecretKey();
  expect(await runHeadgate(["rotate-key"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("HEADGATE_NEW_SECRET_KEY"),
  });
  const rotate = () => runHeadgate(["rotate-key"], { ...env, HEADGATE_NEW_SECRET_KEY: HEADGATE_SECRET_KEY });
  expect(await rotate()).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop every replica") });
  await expectSame(moved);
  await moved.stop();
  const before = await sealedTexts(HEADGATE_DATABASE_URL);
  expect(await rotate()).toMatchObject({ code: 0 });
  const after = await sealedTexts(HEADGATE_DATABASE_URL);
  // The data key, a profile, a webhook and a snapshot.
  expect([before.length, after.length]).toEqual([4, 4]);
  expect(after.filter((sealed) => before.includes(sealed))).toEqual([]);
  await moved.restart({ HEADGATE_SECRET_KEY });
  await expectSame(moved);

  const file = join(temporaryFolder(), "headgate.backup");
  expect(await runHeadgate(["backup", file], { HEADGATE_DATABASE_URL })).toMatchObject({ code: 0 });
  const target = { ...(await postgres.createDatabase()), HEADGATE_SECRET_KEY };
  expect(await runHeadgate(["restore-backup", file, "--take-over"], target)).toMatchObject({ code: 0 });
  const restored = await start(target);
  await expectSame(restored);
  await expectSnapshotRestores(restored);
});

test("a replica that missed a rotation is not ready", async () => {
  const env = await postgres.createDatabase();
  const { url } = await start(env);
  await query(env.HEADGATE_DATABASE_URL, "UPDATE installation SET data_key = 'v1:another'");
  const answer = await fetch(`${url}/readyz`);
  expect([answer.status, (await answer.json()).detail]).toEqual([503, expect.stringContaining("rotated")]);
});

test("a restore brings back unfinished jobs, and every constraint", async () => {
  const env = await postgres.createDatabase();
  await (await start(env)).stop();
  await query(
    env.HEADGATE_DATABASE_URL,
    `SELECT pgboss.create_queue('later', '{"policy": "standard"}');
     INSERT INTO pgboss.job (name, data, state) VALUES ('later', '{"n": 1}', 'active'), ('later', '{"n": 2}', 'completed')`,
  );
  const file = join(temporaryFolder(), "headgate.backup");
  await runHeadgate(["backup", file], env);
  const target = { ...env, HEADGATE_DATABASE_URL: (await postgres.createDatabase()).HEADGATE_DATABASE_URL };
  expect(await runHeadgate(["restore-backup", file], target)).toMatchObject({ code: 0 });
  const jobs = await query(target.HEADGATE_DATABASE_URL, "SELECT data, state FROM pgboss.job WHERE name = 'later'");
  expect(jobs).toEqual([{ data: { n: 1 }, state: "created" }]);
  const constraints = "SELECT conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace ORDER BY 1";
  expect(await query(target.HEADGATE_DATABASE_URL, constraints)).toEqual(
    await query(env.HEADGATE_DATABASE_URL, constraints),
  );
});

test("data from a newer release is refused", async () => {
  const env = await postgres.createDatabase();
  await (await start(env)).stop();
  await query(
    env.HEADGATE_DATABASE_URL,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('a', 'b', '29990101000000_later', now())",
  );
  await expect(start(env)).rejects.toThrow(/newer release, with the migration 29990101000000_later/);
});

test("it starts, applies and is backed up through PgBouncer in session mode", async () => {
  const direct = await postgres.createDatabase();
  const pooler = await startPooler(direct.HEADGATE_DATABASE_URL);
  onTestFinished(pooler.stop);
  const env = { ...direct, HEADGATE_DATABASE_URL: pooler.url };
  const headgate = await start(env);
  const filled = await fillInstallation(headgate, nats);
  onTestFinished(filled.close);
  await filled.expectSame(headgate);
  await filled.expectSnapshotRestores(headgate);
  expect(await runHeadgate(["backup", join(temporaryFolder(), "headgate.backup")], env)).toMatchObject({ code: 0 });
  expect(headgate.output()).not.toMatch(/"level":"(warn|error)"/);
});
