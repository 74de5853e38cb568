// Each finding, caused on a real server. The cases run side by side, since most of their time is waiting.
import { X509Certificate } from "node:crypto";
import { afterAll, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { newAuthority } from "../support/nats-logins.ts";
import { newToken } from "../support/people.ts";
import { addTenant } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";
import { consumer, stream, watch } from "./support.ts";

const [headgate, nats, oldest] = await Promise.all([startHeadgate(), startNats(), startNats({ version: "2.9" })]);
const { api } = headgate;
afterAll(() => Promise.all([headgate.kill(), nats.close(), oldest.close()]));

const newTenant = async (document = {}, server = nats) => watch(api, await addTenant(api, server, document));
const SERVERS = [
  ["the newest server", nats],
  ["NATS 2.9", oldest],
];

test.concurrent("a filling stream is told once, however it wavers, and cleared once", async ({ expect }) => {
  const tenant = await newTenant();
  const webhook = await addWebhook(api, { tenants: [tenant.slug], events: ["health.raised", "health.cleared"] });
  await tenant.apply([stream("FULL", { max_msgs: 100, discard: "new" }), stream("RING", { max_msgs: 10 })]);
  await tenant.publish("RING.a", 20);
  await tenant.publish("FULL.a", 80);
  const [raised] = await tenant.has("near-limit stream/FULL");
  expect(raised).toMatchObject({ tenant: tenant.slug, severity: "warning", remedy: "purge" });
  expect(raised.detail).toContain("80% of its max_msgs (80 of 100)");

  await tenant.jsm.streams.purge("FULL", { keep: 78 });
  expect(await tenant.afresh()).toEqual(["near-limit stream/FULL"]);
  await tenant.publish("FULL.a", 22);
  await expect(tenant.publish("FULL.a", 1)).rejects.toThrow(/maximum messages/);
  await tenant.afresh();
  expect(await tenant.findings()).toMatchObject([{ severity: "critical", since: raised.since, detail: /refuses/ }]);
  const [status] = (await ok(api.get(`/fleet/status?search=${tenant.slug}`))).items;
  expect(status).toMatchObject({ findings: 1, worstFinding: { code: "near-limit", severity: "critical" } });
  const series = `headgate_tenant_health_findings{tenant="${tenant.slug}",code="near-limit",severity="critical"} 1`;
  expect(await ok(api.get("/metrics"))).toContain(series);

  await tenant.jsm.streams.purge("FULL");
  await tenant.has();
  await Promise.all([webhook.event("health.raised"), webhook.event("health.cleared")]);
  await webhook.close();
  const data = { tenant: tenant.slug, address: "stream/FULL", code: "near-limit", since: raised.since };
  expect(webhook.events()).toMatchObject([{ data }, { data }]);
  expect(await tenant.told()).toEqual(["health.raised stream/FULL", "health.cleared stream/FULL"]);
  expect(await ok(api.get("/metrics"))).not.toContain(series);
});

test.concurrent("an account's storage and an unmanaged bucket count too", async ({ expect }) => {
  const account = await nats.account({ limits: { max_file: 100_000 } });
  const tenant = watch(api, { ...(await addTenant(api, nats)), ...account });
  await ok(api.put(`${tenant.path}/connections/default`, account.profile));
  await tenant.jsm.streams.add({ name: "KV_b", subjects: ["$KV.b.>"], discard: "new", max_msgs: 9 });
  await tenant.publish("$KV.b.key", 9, "x".repeat(9500));
  // A second way into the same account adds nothing.
  await ok(api.put(`${tenant.path}/connections/other`, account.profile));
  const found = await tenant.has("near-limit connection/default", "near-limit kv/b");
  expect(found).toMatchObject([
    { address: "kv/b", severity: "critical", remedy: "definition" },
    { severity: "warning", detail: expect.stringMatching(/^The account has used 8\d% of its storage/) },
  ]);
});

test.concurrent("a connection's client certificate is watched", async ({ expect }) => {
  const [tenant, authority] = [await newTenant(), newAuthority("health")];
  const { cert, key } = authority.issue();
  authority.remove();
  await ok(api.put(`${tenant.path}/connections/secure`, { tls: { cert, key } }));
  const [finding] = await tenant.has("credentials-expiring connection/secure");
  const day = new Date(new X509Certificate(cert).validTo).toISOString().slice(0, 10);
  expect(finding.detail).toContain(`Its client certificate expires on ${day} at`);
  await ok(api.delete(`${tenant.path}/connections/secure`));
  await tenant.has();
});

test.concurrent("a backlog is judged by the nearest alerts, and a paused consumer's is expected", async ({
  expect,
}) => {
  const tenant = await newTenant({ defaultAlerts: { lag: 10 } });
  const resources = [
    stream("A"),
    consumer("A.behind"),
    consumer("A.patient", {}, { alerts: { lag: 50 } }),
    consumer("A.paused", { pause_until: "2999-01-01T00:00:00Z" }),
    stream("QUIET", {}, { alerts: false }),
    consumer("QUIET.inherits"),
  ];
  await tenant.apply(resources);
  await tenant.jsm.consumers.add("A", { durable_name: "by_hand", ack_policy: "explicit" });
  await tenant.jsm.consumers.add("A", { name: "ephemeral", ack_policy: "explicit", inactive_threshold: 600e9 });
  await Promise.all([tenant.publish("A.x", 12), tenant.publish("QUIET.x", 12)]);
  await tenant.next("A.behind");
  await tenant.afresh();
  const [behind] = await tenant.has("consumer-lag consumer/A.behind", "consumer-lag consumer/A.by_hand");
  expect(behind.detail).toMatch(/^It is 12 messages behind: 11 undelivered and 1 unacknowledged. Start or add workers/);
  expect(behind.remedy).toBe("workers");

  await tenant.work("A.by_hand", 3);
  expect(await tenant.afresh()).toHaveLength(2);
  await tenant.work("A.by_hand", 9);
  // Applying saves the new alerts, though it has nothing to send.
  await tenant.apply(resources.with(1, consumer("A.behind", {}, { alerts: { lag: 13 } })));
  await tenant.has();
});

test.concurrent.for(SERVERS)("a poison message and dead workers are found on %s", async ([, server], { expect }) => {
  const tenant = await newTenant({}, server);
  await tenant.apply([
    stream("A"),
    consumer("A.retries"),
    consumer("A.gives_up", { max_deliver: 2 }),
    consumer("A.second_try", { ack_wait: "1h" }),
    consumer("A.abandoned", { ack_wait: "1s", max_ack_pending: 1 }),
    consumer("A.long_job", { ack_wait: "1h", max_ack_pending: 1 }),
  ]);
  await tenant.publish("A.x", 2);
  await Promise.all([
    tenant.work("A.retries", 6, 2),
    tenant.work("A.gives_up", 3, 2),
    tenant.work("A.second_try", 2, 2),
  ]);
  await Promise.all([tenant.next("A.second_try"), tenant.next("A.gives_up", 1e9)]);
  await Promise.all([tenant.next("A.abandoned"), tenant.next("A.long_job")]);
  const found = await tenant.has(
    ...["abandoned", "gives_up", "retries"].map((name) => `consumer-stuck consumer/A.${name}`),
  );
  expect(found).toMatchObject([
    { severity: "critical", remedy: "workers", detail: expect.stringContaining("no worker asks") },
    {
      severity: "critical",
      remedy: "stuck",
      detail: expect.stringContaining("acknowledged up to sequence 1, and is given 1 message"),
    },
    { severity: "warning", detail: expect.stringContaining("given up on 1 message after 2 deliveries") },
  ]);
  await tenant.jsm.streams.deleteMessage("A", 2);
  await tenant.work("A.abandoned", 1);
  await tenant.has();
});

test.concurrent.for(SERVERS)(
  "only a consumer that loses messages is overtaken on %s",
  async ([, server], { expect }) => {
    const tenant = await newTenant({}, server);
    await tenant.apply([
      stream("A", { max_msgs: 5 }),
      consumer("A.idle"),
      consumer("A.rare", { filter_subject: "A.rare" }),
      consumer("A.nothing", { filter_subject: "A.nothing" }),
      stream("PURGED", { max_msgs: 5 }),
      consumer("PURGED.idle"),
    ]);
    await Promise.all([tenant.publish("A.rare", 1), tenant.publish("PURGED.x", 5)]);
    await tenant.jsm.streams.purge("PURGED");
    expect(await tenant.afresh()).toEqual([]);
    await Promise.all([tenant.publish("A.x", 12), tenant.publish("PURGED.x", 5)]);
    await tenant.jsm.consumers.add("A", { durable_name: "late", ack_policy: "explicit" });
    await tenant.afresh();
    const [idle] = await tenant.has("consumer-overtaken consumer/A.idle", "consumer-overtaken consumer/A.rare");
    expect(idle.detail).toContain("max_msgs has discarded 8 messages");

    await tenant.publish("A.rare", 1);
    await Promise.all([tenant.work("A.idle", 5), tenant.work("A.rare", 1)]);
    await tenant.jsm.consumers.delete("A", "late");
    await tenant.has();
  },
);

test.concurrent("a mirror whose origin is not there has stalled", async ({ expect }) => {
  const tenant = await newTenant();
  await tenant.apply([stream("A")]);
  await tenant.jsm.streams.add({ name: "GOOD", mirror: { name: "A" } });
  await tenant.jsm.streams.add({ name: "DEAD", mirror: { name: "GONE" } });
  await tenant.jsm.streams.add({ name: "HALF", sources: [{ name: "A" }, { name: "GONE" }] });
  const [dead] = await tenant.has("copy-stalled stream/DEAD", "copy-stalled stream/HALF");
  expect(dead.detail).toMatch(/^Its mirror of GONE is not copying: NATS says "stream not found"/);
});

test.concurrent("a mirror that is ahead of its origin has stalled", async ({ expect }) => {
  const tenant = await newTenant();
  await tenant.apply([stream("A")]);
  await tenant.jsm.streams.add({ name: "COPY", mirror: { name: "A" } });
  await tenant.publish("A.x", 10);
  await expect.poll(async () => (await tenant.jsm.streams.info("COPY")).state.last_seq, { timeout: 20_000 }).toBe(10);
  const { config } = await tenant.jsm.streams.info("A");
  await tenant.jsm.streams.delete("A");
  await tenant.jsm.streams.add(config);
  await tenant.publish("A.x", 3);
  const [ahead] = await tenant.has("copy-stalled stream/COPY");
  expect(ahead.detail).toMatch(/^It is at the sequence 10, ahead of A at 3,/);
});

test.concurrent("while a server does not answer, its findings stay as they were", async ({ expect }) => {
  const tenant = await newTenant();
  const proxy = await startProxy(nats);
  await ok(api.put(`${tenant.path}/connections/default`, { ...tenant.profile, servers: [proxy.url] }));
  await ok(api.put(`${tenant.path}/connections/later`, {}));
  await tenant.apply([stream("FULL", { max_msgs: 1, discard: "new" })]);
  await tenant.publish("FULL.a", 1);
  const [full] = await tenant.has("near-limit stream/FULL");

  proxy.intercept(() => "cut");
  proxy.cut();
  await tenant.has("near-limit stream/FULL", "unreachable connection/default");
  await tenant.jsm.streams.purge("FULL");
  await tenant.afresh();
  expect(await tenant.findings()).toMatchObject([{ code: "unreachable", severity: "critical" }, full]);
  proxy.intercept();
  await tenant.has();
  await proxy.close();
  expect(await tenant.told()).toHaveLength(4);
});

test.concurrent("a silence hides a finding, which is told when the silence ends", async ({ expect }) => {
  const tenant = await newTenant();
  await tenant.apply([stream("FULL", { max_msgs: 1, discard: "new" })]);
  const [silences, target] = [`${tenant.path}/health/silences`, { address: "stream/FULL", code: "near-limit" }];
  const deploy = (manifests) => newToken(headgate, { role: "operator", tenants: [tenant.slug], manifests });
  const stranger = (await deploy(["other"])).api;
  expect((await stranger.post(silences, { ...target, until: "1h" })).status).toBe(403);
  expect((await stranger.delete(`${silences}?${new URLSearchParams(target)}`)).status).toBe(403);
  for (const until of ["2001-01-01T00:00:00Z", "soon", "2y", "400d", "2999-01-01"])
    expect((await api.post(silences, { ...target, until })).body.errors, until).toMatchObject([{ pointer: "/until" }]);
  const silence = await ok((await deploy(["app"])).api.post(silences, { ...target, until: "1h", reason: "Backfill" }));
  expect((await ok(api.get(silences))).items).toEqual([silence]);

  await tenant.publish("FULL.a", 1);
  expect(await tenant.afresh()).toEqual([]);
  expect(await tenant.findings("?silenced=true")).toMatchObject([{ ...target, silencedUntil: silence.until }]);
  expect(await tenant.told()).toEqual([]);

  await ok(api.post(silences, { ...target, until: "1s" }));
  await tenant.has("near-limit stream/FULL");
  await until(async () => (await tenant.afresh()) && (await tenant.told()).length > 0);
  await ok(api.post(silences, { ...target, until: "1h" }));
  await ok(api.delete(`${silences}?${new URLSearchParams(target)}`));
  expect(await tenant.afresh()).toEqual(["near-limit stream/FULL"]);
  expect(await tenant.told()).toEqual(["health.raised stream/FULL"]);
});

test.concurrent("the fleet's findings come worst first, by page, and only of tenants that the caller may see", async ({
  expect,
}) => {
  const tenants = [await newTenant(), await newTenant(), await newTenant()];
  for (const tenant of tenants) {
    await tenant.apply(["A", "B"].map((name) => stream(name, { max_msgs: 5, discard: "new" })));
    await Promise.all([tenant.publish("A.x", 4), tenant.publish("B.x", 5)]);
    await tenant.afresh();
  }
  const slugs = tenants.slice(1).map(({ slug }) => slug);
  const viewer = (await newToken(headgate, { role: "viewer", tenants: slugs })).api;
  const first = await ok(viewer.get("/fleet/health?limit=3"));
  const second = await ok(viewer.get(`/fleet/health?limit=3&cursor=${first.nextCursor}`));
  expect([...first.items, ...second.items].map(({ tenant, address }) => `${address} ${tenant}`)).toEqual(
    ["B", "A"].flatMap((name) => slugs.sort().map((slug) => `stream/${name} ${slug}`)),
  );
  expect(second.nextCursor).toBeNull();
  expect((await ok(viewer.get("/fleet/health?severity=warning&code=near-limit"))).items).toHaveLength(2);
  expect((await viewer.get("/fleet/health?cursor=eA")).status).toBe(422);
});

test.concurrent("usage counts each published message once, also through a migration", async ({ expect }) => {
  const tenant = await newTenant();
  const resources = (config = {}) => [
    stream("A", config, { onReplace: "migrate" }),
    consumer("A.c"),
    { kind: "stream", name: "COPY", config: { mirror: { name: "B" } } },
    stream("B", { max_msgs: 5 }),
  ];
  await tenant.apply(resources());
  await Promise.all([tenant.publish("A.x", 30, "x".repeat(100)), tenant.publish("B.x", 12)]);
  await tenant.afresh();
  const draft = { manifests: { app: { resources: resources({ storage: "memory" }) } } };
  await ok(api.post(`${tenant.path}/apply`, { draft, acknowledge: ["interruption:stream/A"] }));
  await tenant.afresh();
  await tenant.publish("A.x", 3);
  await tenant.jsm.streams.purge("A");
  await tenant.afresh();

  const query = `/fleet/usage?tenant=${tenant.slug}&since=2020-01-01`;
  const days = (await ok(api.get(query))).items;
  // The test may run through midnight.
  expect(days.reduce((sum, { messages }) => sum + messages, 0)).toBe(45);
  expect(Math.max(...days.map(({ peakBytes }) => peakBytes))).toBeGreaterThan(3000);
  const last = days.at(-1);
  expect(last).toMatchObject({ consumers: 1, deleted: false });
  expect(last.meanBytes).toBeLessThanOrEqual(last.peakBytes);
  const csv = await api.get(`${query}&format=csv`);
  expect(csv.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(csv.text).toMatch(
    /^tenant,day,meanBytes,peakBytes,messages,streams,consumers,deleted\r\n(t-\w+,[-\d,]+,false\r\n)+$/,
  );
  expect((await ok(api.get(`${query}&until=2020-02-01`))).items).toEqual([]);
  expect((await api.get(`${query}&until=2019-01-01`)).status).toBe(422);
});

test.concurrent("a deleted tenant can still be billed, and its successor sees none of that", async ({ expect }) => {
  const tenant = await newTenant();
  await tenant.jsm.streams.add({ name: "A", subjects: ["A.>"] });
  await tenant.publish("A.x", 2);
  await tenant.afresh();
  await ok(api.delete(tenant.path));
  await ok(api.put(tenant.path, {}));
  const query = `/fleet/usage?tenant=${tenant.slug}&since=2020-01-01`;
  expect((await ok(api.get(query))).items[0]).toMatchObject({ streams: 1, deleted: true });
  const viewer = await newToken(headgate, { role: "viewer", tenants: [tenant.slug] });
  expect((await ok(viewer.api.get(query))).items).toEqual([]);
});

test.concurrent("samples show growth, the runs, and when a limit will be reached", async ({ expect }) => {
  const tenant = await newTenant();
  const run = await tenant.apply([stream("A", { max_msgs: 100_000, discard: "new" }), consumer("A.c")]);
  await tenant.afresh();
  await tenant.publish("A.x", 50);
  const samplesOf = (address) => ok(api.get(`${tenant.path}/resources/${address}/samples?range=hour`));
  const { points, runs, forecast } = await until(async () => {
    const samples = await samplesOf("stream/A");
    return samples.forecast && samples;
  }, "a forecast");
  expect([points[0].messages, points.at(-1).messages]).toEqual([0, 50]);
  expect(points.some(({ intake }) => intake > 0)).toBe(true);
  expect(runs).toMatchObject([{ id: run.id, status: "succeeded" }]);
  expect(forecast).toMatchObject({ limit: "max_msgs", refuses: true });
  const [began, now] = [points[0], points.at(-1)].map(({ at }) => Date.parse(at));
  expect(Date.parse(forecast.at) - began).toBe((now - began) * 2000);
  expect((await samplesOf("consumer/A.c")).points.at(-1).backlog).toBe(50);
  expect((await api.get(`${tenant.path}/resources/stream/NONE/samples`)).status).toBe(404);
});

test.concurrent("the command lists findings with what mends them, silences one, and exports usage", async ({
  expect,
}) => {
  const tenant = await newTenant();
  const { run, out, json } = await workspace(headgate, { HEADGATE_TENANT: tenant.slug });
  await tenant.apply([stream("FULL", { max_msgs: 1, discard: "new" })]);
  await tenant.publish("FULL.a", 1);
  await tenant.has("near-limit stream/FULL");
  const { code, stdout } = await run("headgate health --detailed-exitcode");
  expect(code).toBe(2);
  expect(stdout).toMatch(
    /^critical +t-\w+ +stream\/FULL +near-limit.*\n.*refuses new.*\n +headgate purge stream\/FULL /,
  );
  expect(await out(`headgate fleet status --search ${tenant.slug}`)).toMatch(
    /critical +reachable.*stream\/FULL: It has reached/,
  );

  await out("headgate health silence stream/FULL near-limit --until 2h --reason 'Known'");
  expect(await out("headgate health silences; headgate health list --detailed-exitcode")).toMatch(
    /Known\nNo findings\.\n$/,
  );
  await out("headgate health unsilence stream/FULL near-limit");
  expect((await json("headgate health trend stream/FULL")).points.at(-1).messages).toBe(1);
  const usage = `headgate fleet usage --tenant ${tenant.slug} --since 2020-01-01`;
  expect(await out(`${usage} --format csv`)).toMatch(/^\uFEFFtenant,day,.*\r\nt-\w+,/);
  expect(await out(usage)).toMatch(/^DAY +TENANT +MEAN/);
});
