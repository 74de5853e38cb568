// What needs an installation to itself: its settings, exact counts, a crash, and retention. The tests build on each other.
import { afterAll, expect, test } from "vitest";
import { gate } from "../faults/scene.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";

const env = { HEADGATE_ALLOW_HOSTS: "127.0.0.1", HEADGATE_PUBLIC_URL: "https://headgate.example.com" };
const [nats, headgate] = await Promise.all([startNats(), startHeadgate({ env })]);
const { api } = headgate;
const webhook = await addWebhook(api);
const author = (await newToken(headgate, { role: "admin" })).api;
afterAll(() => Promise.all([headgate.kill(), nats.close(), webhook.close()]));

const blueprint = (description) => streams([{ name: "A", config: { description } }]).draft.manifests.app;
const statusOf = async (path) => (await api.get(path)).status;

test("each run is counted once, however often metrics are read", async () => {
  const { path } = await addTenant(api, nats);
  for (const name of ["A", "B"]) await ok(api.post(`${path}/apply`, streams([name], name)));
  for (const text of await Promise.all([1, 2, 3].map(() => ok(api.get("/metrics"))))) {
    expect(text).toContain('headgate_run_duration_seconds_count{status="succeeded"} 2\n');
    expect(text).toContain('headgate_run_duration_seconds_count{status="failed"} 0\n');
  }
});

test("the allow list bounds webhooks, by the address that a name resolves to", async () => {
  const elsewhere = await api.put("/webhooks/elsewhere", { url: "http://127.0.0.2/", enabled: false });
  expect([elsewhere.status, elsewhere.body.detail]).toEqual([422, expect.stringContaining("HEADGATE_ALLOW_HOSTS")]);
  await ok(api.patch(webhook.path, { url: webhook.url.replace("127.0.0.1", "localhost") }));
  expect((await ok(api.post(`${webhook.path}/ping`))).status).toBe("delivered");
});

test("the settings can require approval of every tenant, also in a rollout, and webhooks hear of it", async () => {
  await ok(api.put("/blueprints/shop", blueprint("first")));
  const { path, slug } = await addTenant(api, nats, { blueprints: ["shop"], requireApproval: "hazards" });
  await ok(api.put("/settings", { requireApproval: "all" }));
  expect((await author.post(`${path}/apply`)).body.code).toBe("approval-required");

  const { id } = await ok(author.post("/fleet/plans", { where: `tenant.slug == "${slug}"` }));
  expect((await author.post(`/fleet/plans/${id}/apply`)).body.code).toBe("approval-required");
  expect((await author.post(`/fleet/plans/${id}/approve`)).status).toBe(403);
  const reviewer = await newToken(headgate, { role: "operator" });
  await ok(reviewer.api.post(`/fleet/plans/${id}/approve`));
  const rollout = await ok(author.post(`/fleet/plans/${id}/apply`));
  await ok(api.delete("/settings"));

  const url = `https://headgate.example.com/rollouts/${rollout.id}`;
  expect((await webhook.event("rollout.succeeded")).data).toMatchObject({ tenant: null, rolloutId: rollout.id, url });
  const ofFleetPlan = () => webhook.events().filter(({ data }) => data.fleetPlanId === id);
  await until(() => ofFleetPlan().length === 2);
  expect(
    ofFleetPlan()
      .map(({ type }) => type)
      .sort(),
  ).toEqual(["approval.given", "approval.requested"]);
});

test("kill -9 loses no event, whether it was being sent or had just happened", async () => {
  const { path } = await addTenant(api, nats);
  const { opened, open } = gate();
  webhook.answer = () => opened.then(() => 204);
  const timesSent = ({ id }) => webhook.events().filter(({ data }) => data.runId === id).length;
  const inFlight = await ok(api.post(`${path}/apply`, streams(["A"])));
  await until(() => timesSent(inFlight) > 0);
  const justEnded = await ok(api.post(`${path}/apply`, streams(["A", "B"])));
  await headgate.kill();
  const before = [inFlight, justEnded].map(timesSent);
  open();

  await headgate.restart();
  await until(() => timesSent(inFlight) > before[0] && timesSent(justEnded) > before[1], "both events");
  const { items } = await ok(api.get(`${webhook.path}/deliveries`));
  for (const { id } of [inFlight, justEnded])
    expect(items.filter(({ payload }) => payload.includes(id))).toHaveLength(1);
});

test("retention deletes old history, and keeps what is in use", async () => {
  const { path } = await addTenant(api, nats);
  const [old, last] = [await ok(api.post(`${path}/apply`, streams(["A"]))), await ok(api.post(`${path}/apply`))];
  const unapplied = await ok(api.post(`${path}/plans`));

  // One of the blueprint's tenants moves to a revision, which only its pin holds once the fleet plan has gone.
  const ahead = await addTenant(api, nats, { blueprints: ["shop"] });
  const draft = { blueprints: { shop: blueprint("second") } };
  await ok(api.post(`${ahead.path}/apply`));
  const fleetPlan = await ok(api.post("/fleet/plans", { where: `tenant.slug == "${ahead.slug}"`, draft }));
  const rollout = await ok(api.post(`/fleet/plans/${fleetPlan.id}/apply`));
  await ok(api.post("/fleet/plans", { draft: { blueprints: { shop: blueprint("never applied") } } }));

  const late = await addTenant(api, nats);
  await ok(api.patch(`${late.path}/connections/default`, { servers: null }));
  const waiting = await ok(api.post(`${late.path}/apply?wait=0`, streams(["A"])));
  await webhook.event("run.waiting");
  await ok(api.post(`${late.path}/apply`, { timeout: 0 }));

  await headgate.restart({ HEADGATE_RETENTION: "1s" });
  const gone = [`/runs/${old.id}`, `/plans/${old.planId}`, `/plans/${unapplied.id}`];
  for (const address of [...gone, `/fleet/plans/${fleetPlan.id}`, `/rollouts/${rollout.id}`]) {
    await until(async () => (await statusOf(address)) === 404, `${address} to go`);
  }
  await until(async () => (await ok(api.get(`${webhook.path}/deliveries`))).items.length === 0, "deliveries to go");
  await until(() => headgate.output().includes('"revisions":1'), "the revision that was never applied to go");

  expect([await statusOf(`/runs/${last.id}`), await statusOf(`/plans/${last.planId}`)]).toEqual([200, 200]);
  expect((await ok(api.get(`/audit?target=run/${old.id}`))).items).toHaveLength(1);
  expect((await ok(api.post(`${ahead.path}/plans`))).status).toBe("empty");
  expect((await ahead.jsm.streams.info("A")).config.description).toBe("second");
  expect((await ok(api.get(`/runs/${waiting.id}`))).status).toBe("waiting");
  await ok(api.put(`${late.path}/connections/default`, late.profile));
  expect((await ok(api.get(`/runs/${waiting.id}?wait=30`))).status).toBe("succeeded");
  expect(headgate.output()).not.toContain("Could not delete");
});
