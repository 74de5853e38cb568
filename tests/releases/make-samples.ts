// Has a release store a little of everything, for releases.full.test.ts. Run it once, with that release's own build:
//   npx tsx tests/releases/make-samples.ts 0.1.0 path/to/dist/headgate.js
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { ok, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { newToken, newUser } from "../support/people.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { streams } from "../support/tenant.ts";
import { blueprint, PROFILE, startSampleNats } from "./scene.ts";

const [release, command] = process.argv.slice(2);
process.env.HEADGATE_TEST_COMMAND = resolve(command);
const [samples, natsFolder] = [join(import.meta.dirname, release), temporaryFolder()];
const [postgres, nats] = await Promise.all([startPostgres(), startSampleNats(natsFolder)]);
const env = { ...(await postgres.createDatabase()), ...nats.env };
const headgate = await startHeadgate({ env });
const { api } = headgate;

await ok(api.put("/blueprints/base", blueprint("first")));
for (const slug of ["planned", "kept", "waiting", "canary", "rest"]) {
  await ok(api.put(`/tenants/${slug}`, { blueprints: slug === "canary" || slug === "rest" ? ["base"] : [] }));
  await ok(api.put(`/tenants/${slug}/connections/default`, slug === "waiting" ? { auth: PROFILE.auth } : PROFILE));
}

await ok(api.post("/tenants/planned/apply", streams(["OLD"])));
const changes = streams([
  { name: "OLD", config: { description: "Zürich" } },
  { name: "NEW", config: { max_msgs: 9007199254740993n } },
]);
const plan = await ok(api.post("/tenants/planned/plans", changes));

const orders = streams(["ORDERS"]);
orders.draft.manifests.app.resources.push({ kind: "consumer", stream: "ORDERS", name: "billing" });
await ok(api.post("/tenants/kept/apply", orders));
for (const order of ["one", "two", "three"]) await nats.jsm.jetstream().publish("ORDERS", order);
const deletion = await ok(api.post("/tenants/kept/apply", { ...streams([]), acknowledge: ["data-loss:*"] }));

const waiting = await ok(api.post("/tenants/waiting/apply?wait=0", streams(["LATE"])));
await until(async () => (await ok(api.get(`/runs/${waiting.id}`))).status === "waiting");

for (const slug of ["canary", "rest"]) await ok(api.post(`/tenants/${slug}/apply`));
const second = blueprint("second");
second.resources.push({ kind: "stream", name: "${tenant.slug}-more", config: { max_bytes: "${vars.more}" } });
second.variables.more = "1MiB";
await ok(api.patch("/tenants/canary", { variables: { more: "900TiB" } }));
const fleetPlan = await ok(api.post("/fleet/plans", { draft: { blueprints: { base: second } } }));
await api.post(`/fleet/plans/${fleetPlan.id}/apply`, { waves: [50, 100] });
const [rollout] = (await ok(api.get("/rollouts"))).items;
if (rollout.status !== "halted") throw new Error(`The rollout is ${rollout.status}.`);

const ids = {
  plan: plan.id,
  snapshot: deletion.steps.find(({ snapshotId }) => snapshotId).snapshotId,
  waitingRun: waiting.id,
  fleetPlan: fleetPlan.id,
  rollout: rollout.id,
  token: (await newToken(headgate, { role: "admin" })).token,
  email: (await newUser(headgate, { role: "viewer" })).email,
};
await headgate.stop();
await nats.stop();

// The one value that is not as the release left it: a run waits for an hour at most, and this one has to keep.
await query(env.HEADGATE_DATABASE_URL, "UPDATE runs SET waits_until = '2126-01-01' WHERE status = 'waiting'");
mkdirSync(samples);
const backup = await runHeadgate(["backup", join(samples, "headgate.backup")], env);
if (backup.code !== 0) throw new Error(backup.stderr);
const sql = execFileSync("pg_dump", ["--inserts", "--no-owner", env.HEADGATE_DATABASE_URL], { encoding: "utf8" });
writeFileSync(join(samples, "database.sql.gz"), gzipSync(sql.replace(/^\\(un)?restrict .*$/gm, "")));
cpSync(join(headgate.dataDir, "snapshots"), join(samples, "snapshots"), { recursive: true });
const data = readdirSync(natsFolder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
execFileSync("tar", ["-czf", join(samples, "nats.tar.gz"), "-C", natsFolder, ...data.map(({ name }) => name)]);
writeFileSync(join(samples, "ids.json"), `${JSON.stringify(ids, null, 2)}\n`);
await postgres.stop();
