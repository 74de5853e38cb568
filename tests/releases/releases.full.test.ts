// Opens what release 0.1.0 (commit d0ebca4) stored, and goes on from there. make-samples.ts made the samples.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { copyBlankDatabase, http, ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { PASSWORD } from "../support/people.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { KEY, PROFILE, startSampleNats } from "./scene.ts";

const sample = (name) => join(import.meta.dirname, "0.1.0", name);
const ids = JSON.parse(readFileSync(sample("ids.json"), "utf8"));
const postgres = await startPostgres();
afterAll(postgres.stop);

/** Puts the sample in place, as an upgrade or a restore finds it. */
async function install(database, from) {
  const [dataDir, natsFolder] = [temporaryFolder(), temporaryFolder()];
  execFileSync("tar", ["-xzf", sample("nats.tar.gz"), "-C", natsFolder]);
  cpSync(sample("snapshots"), join(dataDir, "snapshots"), { recursive: true });
  const nats = await startSampleNats(natsFolder);
  onTestFinished(nats.stop);
  const env = { ...(database === "PostgreSQL" && (await postgres.createDatabase())), ...nats.env };
  const url = env.HEADGATE_DATABASE_URL;
  if (!url) await copyBlankDatabase(dataDir);
  const sql = gunzipSync(readFileSync(sample("database.sql.gz"))).toString();
  /** On the embedded database, only while no Headgate runs. Gives the last statement's rows. */
  async function run(statements) {
    if (url) return query(url, statements);
    const embedded = await PGlite.create(join(dataDir, "database"));
    return (await embedded.exec(statements).finally(() => embedded.close())).at(-1).rows;
  }
  if (from === "backup") {
    const args = ["restore-backup", sample("headgate.backup"), "--data-dir", dataDir, "--take-over"];
    expect(await runHeadgate(args, env)).toMatchObject({ code: 0 });
  } else await run(sql);

  async function start() {
    const headgate = await startHeadgate({ dataDir, env });
    onTestFinished(headgate.kill);
    return { headgate, api: http(headgate.url, ids.token) };
  }
  return { start, run, dataDir, url, jsm: nats.jsm };
}

test.each([
  ["database", "the embedded database"],
  ["database", "PostgreSQL"],
  ["backup", "the embedded database"],
  ["backup", "PostgreSQL"],
])("its %s opens on %s, and all of it can be used", async (from, database) => {
  const { start, jsm, dataDir, url } = await install(database, from);
  const { headgate, api } = await start();
  await ok(http(headgate.url).post("/session", { email: ids.email, password: PASSWORD }));

  // NATS takes none of these writes without the profiles' stored password.
  expect(await ok(api.get(`/plans/${ids.plan}`))).toMatchObject({ status: "ready", summary: { create: 1, update: 1 } });
  await ok(api.post(`/plans/${ids.plan}/apply`));
  expect((await jsm.streams.info("OLD")).config.description).toBe("Zürich");

  expect((await ok(api.get(`/runs/${ids.waitingRun}`))).status).toBe("waiting");
  await ok(api.patch("/tenants/waiting/connections/default", { servers: PROFILE.servers }));
  expect(await ok(api.get(`/runs/${ids.waitingRun}?wait=60`))).toMatchObject({ status: "succeeded" });

  // On PostgreSQL, the first start has moved it to where it lasts.
  expect(readdirSync(join(dataDir, "snapshots"))).toHaveLength(url ? 0 : 1);
  const restore = await ok(api.post(`/snapshots/${ids.snapshot}/restore`));
  await ok(api.post(`/plans/${restore.id}/apply`));
  expect((await jsm.streams.getMessage("ORDERS", { seq: 3 })).string()).toBe("three");
  expect((await jsm.consumers.info("ORDERS", "billing")).num_pending).toBe(3);

  expect(await ok(api.get(`/rollouts/${ids.rollout}`))).toMatchObject({ status: "halted", ahead: ["canary"] });
  expect((await ok(api.get("/fleet/versions"))).items).toMatchObject([
    { document: "blueprint/base", tenants: ["canary"], fleetPlanId: ids.fleetPlan, rolloutId: ids.rollout },
  ]);
  await ok(api.patch("/tenants/canary", { variables: { more: null } }));
  const { draft } = await ok(api.get(`/fleet/plans/${ids.fleetPlan}`));
  const rest = await ok(api.post("/fleet/plans", { draft }));
  expect((await ok(api.post(`/fleet/plans/${rest.id}/apply`))).status).toBe("succeeded");

  const names = ["LATE", "NEW", "OLD", "ORDERS", "canary", "canary-more", "rest", "rest-more"];
  expect((await jsm.streams.names().next()).sort()).toEqual(names);
  for (const slug of ["planned", "kept", "waiting", "canary", "rest"])
    expect(await ok(api.post(`/tenants/${slug}/plans`)), slug).toMatchObject({ status: "empty" });
  expect(headgate.output()).not.toContain('"level":"error"');
});

test.each(["the embedded database", "PostgreSQL"])(
  "on %s, columns get what its plans held as JSON",
  async (database) => {
    const { start, run } = await install(database, "database");
    const [document, revision] = ["blueprint/base", "rcfe5d0fc97b8d90aa6fcc741f14ba9a3"];
    const of = (slug) => `tenant_id = (SELECT id FROM tenants WHERE slug = '${slug}')`;
    const edit = (table, was, is, where) =>
      `UPDATE ${table} SET basis = replace(basis, '${was}', '${is}') WHERE ${where};`;
    // The release also stored these, which the sample lacks.
    await run(`INSERT INTO revisions VALUES ('rleft', '{}', NULL);
    UPDATE runs SET options = replace(options, '"timeoutMs":600000', '"timeoutMs":0') WHERE ${of("kept")};
    ${edit("fleet_plans", `"${revision}"`, `"${revision}","variants":["rvariant"]`, "true")}
    ${edit("plans", '"delta":true', `"delta":true,"earlier":{"${document}":["rolder"]}`, of("canary"))}
    ${edit("plans", `"${document}":"2efa8dcb097d85e71eae3a143c72a947"`, `"${document}":"rleft"`, of("canary"))}
    ${edit("plans", '"order":{', '"order":{"scope":{"manifests":["app","more"]},', of("kept"))}
    ${edit("plans", '"name":"LATE"', '"name":"LATE","labels":{"odd":"\\u0000 \\ud800"}', of("waiting"))}`);
    const { headgate, api } = await start();
    const { draft } = await ok(api.get(`/plans/${ids.plan}`));
    const twin = await ok(api.post("/tenants/planned/plans", { draft }));
    await headgate.stop();

    expect(await run("SELECT * FROM drafted_revisions")).toEqual([
      {
        fleet_plan_id: ids.fleetPlan,
        document,
        etag: "2efa8dcb097d85e71eae3a143c72a947",
        revision_id: revision,
        variants: ["rvariant"],
      },
    ]);
    const plans = await run(`SELECT plans.id, slug, draft_digest, shipped_manifests, revision_id, earlier
    FROM plans JOIN tenants ON tenants.id = tenant_id LEFT JOIN planned_moves ON plan_id = plans.id ORDER BY slug, plans.created_at`);
    const shipping = plans
      .filter((plan) => plan.shipped_manifests)
      .map((plan) => `${plan.slug} ${plan.shipped_manifests}`);
    expect(shipping.join(", ")).toBe(
      "canary *, kept app more, kept app more, planned *, planned *, planned *, rest *, waiting *",
    );
    expect(
      plans.filter((plan) => plan.revision_id).map((plan) => [plan.slug, plan.revision_id, plan.earlier.sort()]),
    ).toEqual([
      ["canary", revision, ["rleft", "rolder"]],
      ["rest", revision, []],
    ]);
    expect(await run(`SELECT DISTINCT ${of("kept")} AS kept FROM runs WHERE skips_deferred`)).toEqual([{ kept: true }]);
    const digest = plans.find(({ id }) => id === twin.id).draft_digest;
    expect(plans.filter((plan) => plan.draft_digest === digest).map(({ id }) => id)).toEqual([ids.plan, twin.id]);
  },
);

const NEWER = /stored by a newer release of Headgate, in format 99\. Run that release/;

test("a plan, a rollout, a snapshot and a secret in a newer format are refused, and nothing is sent", async () => {
  const { start, url, jsm } = await install("PostgreSQL", "database");
  for (const [table, column] of [
    ["plans", "basis"],
    ["fleet_plans", "basis"],
    ["rollouts", "options"],
    ["snapshots", "contents"],
  ])
    await query(url, `UPDATE ${table} SET ${column} = replace(${column}, '"format":1', '"format":99')`);
  const ofRest = "tenant_id = (SELECT id FROM tenants WHERE slug = 'rest')";
  await query(url, `UPDATE connections SET secrets = 'v99' || substr(secrets, 3) WHERE ${ofRest}`);
  const { headgate, api } = await start();
  const before = await jsm.streams.names().next();

  for (const call of [
    `GET /plans/${ids.plan}`,
    `POST /plans/${ids.plan}/apply`,
    `GET /fleet/plans/${ids.fleetPlan}`,
    `GET /rollouts/${ids.rollout}`,
    `POST /snapshots/${ids.snapshot}/restore`,
    "POST /tenants/rest/plans",
  ]) {
    const { body } = await api.request(...call.split(" "));
    expect.soft(body, call).toMatchObject({ status: 409, code: "newer-format", detail: expect.stringMatching(NEWER) });
  }
  await ok(api.get("/tenants/planned/plans"));
  const ended = async () => (await query(url, "SELECT error FROM runs WHERE id = $1", [ids.waitingRun]))[0].error;
  await expect.poll(ended, { timeout: 60_000 }).toMatch(NEWER);
  expect(await jsm.streams.names().next()).toEqual(before);

  await headgate.stop();
  await query(url, "UPDATE installation SET data_key = 'v99' || substr(data_key, 3)");
  await expect(start()).rejects.toThrow(NEWER);
});

test.each([
  ["format", "headgate-backup/1", "headgate-backup/99", NEWER],
  ["migration", '"migrations":[', '"migrations":["29990101000000_later",', /newer release, with the migration 2999/],
])("a backup with a newer %s is refused", async (_what, was, is, says) => {
  const file = join(temporaryFolder(), "newer.backup");
  writeFileSync(
    file,
    gzipSync(
      gunzipSync(readFileSync(sample("headgate.backup")))
        .toString()
        .replace(was, is),
    ),
  );
  const env = { ...(await postgres.createDatabase()), HEADGATE_SECRET_KEY: KEY };
  expect(await runHeadgate(["restore-backup", file], env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(says),
  });
});
