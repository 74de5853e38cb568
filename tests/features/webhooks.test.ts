import { Webhook } from "standardwebhooks";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { freePort, startNats, until } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

/** The installation is shared, so a webhook that names no tenant of this file's hears of one that does not exist. */
async function hook(settings = {}) {
  const webhook = await addWebhook(api, { tenants: [uniqueSlug()], ...settings });
  onTestFinished(() => api.delete(webhook.path).then(webhook.close));
  return webhook;
}

const deliveriesOf = async ({ path }, query = "") => (await ok(api.get(`${path}/deliveries${query}`))).items;

test("the secret is shown once, outlives an update, and can be renewed", async () => {
  const webhook = await hook();
  const { path, name, secret } = webhook;
  expect(secret).toMatch(/^whsec_[\w+/]{43}=$/);
  const read = await api.get(path);
  const rewritten = await api.put(path, read.body);
  expect([rewritten.status, rewritten.headers.get("etag")]).toEqual([200, read.headers.get("etag")]);
  const patched = await api.patch(path, { events: ["run.failed"] });
  expect(patched.body).toMatchObject({ url: webhook.url, events: ["run.failed"], enabled: true });
  expect((await api.patch(path, {}, { "if-match": read.headers.get("etag") })).status).toBe(412);

  expect(await ok(api.post(`${path}/ping`))).toMatchObject({ event: "ping", status: "delivered", responseStatus: 204 });
  expect(webhook.events()).toMatchObject([{ type: "ping", data: { actor: "admin" } }]);

  const renewed = await ok(api.post(`${path}/secret`));
  await ok(api.post(`${path}/ping`));
  const { body, headers } = webhook.requests[1];
  expect(new Webhook(renewed.secret).verify(body, headers).type).toBe("ping");
  expect(webhook.events).toThrow("No matching signature");

  const audit = await api.get(`/audit?target=webhook/${name}`);
  expect(audit.body.items.map(({ action }) => action.slice(8))).toEqual(["renew-secret", "update", "create"]);
  expect(audit.text).not.toContain("token-in-the-path");
  for (const { text } of [read, rewritten, patched, audit, await api.get("/webhooks")]) {
    expect(text).not.toContain("whsec_");
  }
});

test.for([
  [{ url: "hooks.example.com" }, "/url", "Expected a URL"],
  [{ url: "ftp://127.0.0.1/" }, "/url", "Expected a URL"],
  [{ url: "http://me:secret@127.0.0.1/" }, "/url", "Leave the login out"],
  [{ url: "http://127.0.0.1/", events: ["run.ended"] }, "/events/0", "run.failed"],
  [{ url: "http://127.0.0.1/", tenants: [] }, "/tenants", "leave this out"],
])("%j is refused", async ([body, pointer, detail]) => {
  expect(await api.put(`/webhooks/${uniqueSlug()}`, { ...body, enabled: false })).toMatchObject({
    status: 422,
    body: { errors: [{ pointer, detail: expect.stringContaining(detail) }] },
  });
});

test("a ping says why it failed, follows no redirect, and can be sent again", async () => {
  const webhook = await hook();
  webhook.answer = () => 307;
  const failed = await ok(api.post(`${webhook.path}/ping`));
  expect(failed).toMatchObject({ status: "failed", responseStatus: 307, nextAttemptAt: null });
  expect(failed.error).toContain("Redirects are not followed");
  expect(webhook.requests).toHaveLength(1);

  webhook.answer = () => 200;
  const resent = await ok(api.post(`${webhook.path}/deliveries/${failed.id}/resend`));
  expect(resent).toMatchObject({ id: failed.id, status: "delivered", attempts: 2, error: null });

  await ok(api.patch(webhook.path, { url: `http://127.0.0.1:${await freePort()}/` }));
  expect((await ok(api.post(`${webhook.path}/ping`))).error).toContain("ECONNREFUSED");
  expect(await deliveriesOf(webhook, "?status=failed")).toHaveLength(1);
});

test("a delivery that fails is tried again, with the same id and body", async () => {
  const { slug, path } = await addTenant(api, nats);
  const webhook = await hook({ tenants: [slug] });
  webhook.answer = (count) => (count === 1 ? 500 : 204);
  const run = await ok(api.post(`${path}/apply`, { ...streams(["A"]), ref: "abc123" }));

  const delivery = await until(async () => (await deliveriesOf(webhook, "?status=delivered"))[0], "the delivery");
  expect(delivery).toMatchObject({ event: "run.succeeded", tenant: slug, attempts: 2, error: null });
  expect(webhook.requests.map(({ headers, body }) => [headers["webhook-id"], body])).toEqual(
    Array(2).fill([delivery.id, delivery.payload]),
  );
  const data = { tenant: slug, actor: "admin", runId: run.id, planId: run.planId, ref: "abc123" };
  expect(webhook.events()[1]).toMatchObject({ type: "run.succeeded", data });
});

test("approvals, waiting runs and their ends are told to the webhooks that ask for them", async () => {
  const { slug, path } = await addTenant(api, nats, { requireApproval: "all" });
  await ok(api.patch(`${path}/connections/default`, { servers: null }));
  const all = await hook({ tenants: [slug] });
  const some = await hook({ tenants: [slug], events: ["approval.given"] });
  const [disabled, foreign] = [await hook({ tenants: [slug], enabled: false }), await hook()];
  const author = await newToken(headgate, { role: "operator" });

  await ok(author.api.post(`${path}/plans`, { ...streams(["A"]), preview: true }));
  const plan = await ok(author.api.post(`${path}/plans`, streams(["A"])));
  expect((await author.api.post(`/plans/${plan.id}/approve`)).status).toBe(403);
  await ok(api.post(`/plans/${plan.id}/approve`));
  const run = await ok(author.api.post(`/plans/${plan.id}/apply?wait=0`));
  expect((await all.event("run.waiting")).data.runId).toBe(run.id);
  await ok(api.post(`/runs/${run.id}/cancel`));
  await all.event("run.cancelled");

  expect((await all.event("approval.requested")).data).toMatchObject({ planId: plan.id, actor: author.name });
  expect((await some.event("approval.given")).data).toMatchObject({ planId: plan.id, actor: "admin" });
  const queued = async (webhook) => (await deliveriesOf(webhook)).map(({ event }) => event).sort();
  expect(await Promise.all([all, some, disabled, foreign].map(queued))).toEqual([
    ["approval.given", "approval.requested", "run.cancelled", "run.waiting"],
    ["approval.given"],
    [],
    [],
  ]);
});

test("drift is told when it is found and when it clears", async () => {
  const { slug, path, jsm } = await addTenant(api, nats);
  const webhook = await hook({ tenants: [slug], events: ["drift.found", "drift.cleared"] });
  await ok(api.post(`${path}/apply`, streams(["A"])));
  await jsm.streams.update("A", { description: "by hand" });
  const afterChecks = (type) =>
    until(async () => {
      await ok(api.get(`/fleet/status?search=${slug}`));
      return webhook.events().find((event) => event.type === type);
    }, type);

  expect((await afterChecks("drift.found")).data).toMatchObject({ tenant: slug, addresses: ["stream/A"] });
  await ok(api.post(`${path}/apply`));
  expect((await afterChecks("drift.cleared")).data.addresses).toEqual([]);
});

test("a deleted tenant leaves the webhooks that named it", async () => {
  const { slug, path } = await addTenant(api, nats);
  const webhook = await addWebhook(api, { tenants: [slug] });
  await webhook.close();
  await ok(api.delete(path));
  expect((await ok(api.get(webhook.path))).tenants).toEqual([]);
});
