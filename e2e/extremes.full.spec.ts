import { ok } from "@headgate/tests/support/headgate";
import { button } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const MOST = "9223372036854775807";
const ODD = `%zz&<ü?#${"名".repeat(60)}`;
const KEYS = 100_000;

const BLUEPRINT = `resources: [{ kind: stream, name: SHARED, config: { max_msgs: ${MOST} } }]`;
const MANIFEST = `
resources:
  - kind: stream
    name: HUGE
    config: { subjects: [huge.>], max_msgs: ${MOST}, max_msgs_per_subject: ${MOST}, first_seq: 9007199254740993 }
  - { kind: consumer, stream: HUGE, name: "%41", config: { max_deliver: ${MOST}, max_ack_pending: ${MOST} } }
  - { kind: stream, name: "${ODD}", config: { sources: [{ name: HUGE }] } }
  - { kind: kv, name: many }
  - { kind: object-store, name: __proto__ }
`;

test("every page opens on an account with extreme values", async ({ page, headgate, tenant }) => {
  const { api } = headgate;
  const { slug, path } = tenant;
  await ok(api.put(`/blueprints/${slug}`, BLUEPRINT));
  await ok(api.patch(path, { blueprints: [slug] }));
  const run = await tenant.apply(MANIFEST);
  await tenant.client.request(
    "$JS.API.STREAM.CREATE.constructor",
    `{"name":"constructor","max_msgs":${MOST},"max_age":${MOST},"max_consumers":${MOST},"max_msg_size":2147483647}`,
  );
  await tenant.publish("huge.kept", 2);
  await tenant.publish("huge.gap", 500);
  await tenant.js.publish("huge.bytes", new Uint8Array([0, 255, 254, 27]));
  await tenant.jsm.streams.purge("HUGE", { filter: "huge.gap" });
  for (let key = 1; key <= KEYS; key++) {
    const subject = `$KV.many.key${String(key).padStart(6, "0")}`;
    // An answer now and then keeps the server's queue from overflowing.
    if (key % 2000 === 0) await tenant.js.publish(subject, "v", { timeout: 30_000 });
    else tenant.client.publish(subject, "v");
  }
  await ok(api.post(`${path}/snapshots`, { address: "stream/HUGE" }));
  const draft = { blueprints: { [slug]: BLUEPRINT.replace("max_msgs:", "max_msgs_per_subject:") } };
  const fleetPlan = await ok(api.post("/fleet/plans", { draft }));
  const rollout = await ok(api.post(`/fleet/plans/${fleetPlan.id}/apply`, { acknowledge: ["data-loss:*"] }));
  await ok(api.put(`/webhooks/${slug}`, { url: "http://127.0.0.1:9/hook", enabled: false }));
  const plan = await tenant.plan(MANIFEST.replace(`max_msgs: ${MOST}`, "max_msgs: 1"));

  const pageOf = (address) => `${path}/resources/${address.replace(/(?<=\/).*/, encodeURIComponent)}`;
  const { items } = await ok(api.get(`${path}/resources`));
  expect(items).toHaveLength(9);
  const tabs = ["", "/graph", "/manifests", "/manifests/main", "/plans", "/runs", "/snapshots", "/connections"];
  const pages = [
    ...[...tabs, "/import", "/settings"].map((tab) => path + tab),
    ...items.map(({ address }) => pageOf(address)),
    ...["history", "messages"].map((view) => `${pageOf(`stream/${ODD}`)}?view=${view}`),
    ...[plan, `/runs/${run.id}`, `/fleet/plans/${fleetPlan.id}`, `/rollouts/${rollout.id}`],
    ...["/tenants", "/fleet", "/blueprints", `/blueprints/${slug}`, "/webhooks", `/webhooks/${slug}`, "/settings"],
    ...["/audit", "/deleted-tenants", "/team", "/team/tokens", "/team/sessions", "/account"],
    `/welcome?tenant=${slug}&step=resources`,
  ];
  for (const each of pages) {
    await page.goto(each);
    await expect(page.getByRole("heading", { level: 1 }), each).toBeVisible();
    await expect(page.getByRole("status", { name: "Loading" }), each).toHaveCount(0);
    await expect(page.getByRole("alert"), each).toHaveCount(0);
    await expect(page.getByRole("main"), each).not.toContainText(/Not found|NaN|undefined|\[object|e\+18|854776000/);
  }
  await ok(api.delete(`/webhooks/${slug}`));

  await page.goto(pageOf("stream/HUGE"));
  await expect(page.getByRole("row", { name: /^max_msgs / })).toContainText(/9,?223,?372,?036,?854,?775,?807/);
  await expectAccessible(page);
  await button(page, "Messages").click();
  await expect(page.getByRole("article")).toHaveText([/#9007199254741495/, /#9007199254740994/, /#9007199254740993/]);

  await page.goto(`${pageOf("kv/many")}?view=messages`);
  await button(page, "Show more keys").click();
  await expect(page.getByRole("article")).toHaveCount(40);
  await page.getByRole("searchbox", { name: "Search the keys" }).fill("KEY09999");
  await expect(page.getByRole("article")).toHaveCount(10);
  await expect(button(page, "Show more keys")).toBeHidden();
  await expectAccessible(page);
});
