import { afterAll, expect, test } from "vitest";
import { http, ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { addTenant, streams } from "../support/tenant.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

/** Each series' value, by its name and labels. */
async function scrape(client = api) {
  const samples = (await ok(client.get("/metrics"))).matchAll(/^(\w+(?:\{.*\})?) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, series, value]) => [series, Number(value)]));
}

test("metrics need a token, and are in Prometheus's text format", async () => {
  expect((await http(headgate.url).get("/metrics")).status).toBe(401);
  expect((await api.get("/metrics")).headers.get("content-type")).toBe("text/plain; version=0.0.4; charset=utf-8");
});

test("they count requests by route, and show what is under way", async () => {
  const { slug, path } = await addTenant(api, nats);
  await ok(api.post(`${path}/apply`, streams(["A"])));
  await ok(api.put(`${path}/connections/later`, {}));
  const waiting = await ok(api.post(`${path}/apply?wait=0`, streams([{ name: "B", connection: "later" }], "more")));
  await until(async () => (await ok(api.get(`/runs/${waiting.id}`))).status === "waiting");

  const metrics = await scrape();
  await ok(api.post(`/runs/${waiting.id}/cancel`));
  const applies = 'method="POST",route="/api/v1/tenants/:slug/apply",status="200"';
  for (const series of [
    `headgate_http_request_duration_seconds_count{${applies}}`,
    'headgate_run_duration_seconds_count{status="succeeded"}',
    'headgate_runs{status="waiting"}',
    "headgate_nats_connections",
    "process_resident_memory_bytes",
  ]) {
    expect(metrics[series], series).toBeGreaterThan(0);
  }
  expect(metrics).toHaveProperty(['headgate_queue_depth{queue="turns"}']);
  expect(Object.keys(metrics).filter((series) => series.includes("http") && series.includes(slug))).toEqual([]);
});

test("a token for one tenant reads that tenant's last check, and nothing else", async () => {
  const { slug, path, jsm } = await addTenant(api, nats);
  await ok(api.post(`${path}/apply`, streams(["A", "B"])));
  await jsm.streams.update("A", { description: "by hand" });
  await ok(api.put(`${path}/manifests/more`, streams(["C"]).draft.manifests.app));
  await until(async () => {
    const [{ pending, drifted }] = (await ok(api.get(`/fleet/status?search=${slug}`))).items;
    return pending > 0 && drifted > 0;
  });

  const series = (name) => `headgate_tenant_${name}{tenant="${slug}"}`;
  expect(await scrape((await newToken(headgate, { role: "viewer", tenants: [slug] })).api)).toEqual({
    [series("reachable")]: 1,
    [series("resources")]: 3,
    [series("pending_changes")]: 1,
    [series("drifted_resources")]: 1,
    [series("blockers")]: 0,
    [series("checked_timestamp_seconds")]: expect.any(Number),
  });
});
