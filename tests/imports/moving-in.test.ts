import { readFileSync } from "node:fs";
import { atLeast, consumerFields, normalise, streamFields } from "@headgate/shared";
import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { freePort, natsBinary, startNats, type TestNats } from "../support/nats.ts";

const { api } = sharedHeadgate();
const SECOND = 1e9;
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
let nats: TestNats;

beforeAll(async () => {
  nats = await startNats({ accounts: 24 });
});
afterAll(() => nats.close());

async function newTenant(server = nats) {
  const account = await server.account();
  const path = `/tenants/${uniqueSlug()}`;
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, account.profile));
  return {
    ...account,
    path,
    stream: (config) => account.request(`STREAM.CREATE.${config.name}`, config),
    consumer: (stream, config) =>
      account.request(`CONSUMER.CREATE.${stream}.${config.durable_name}`, { stream_name: stream, config }),
    importing: (body) => ok(api.post(`${path}/import`, body)),
    apply: (manifest, name = "moved") =>
      ok(api.post(`${path}/apply`, { draft: { manifests: { [name]: manifest } }, acknowledge: ["irreversible:*"] })),
  };
}

/** Every stream and durable consumer of an account, without the marks of the server and of Headgate. */
async function configsOf({ request }) {
  const configs = {};
  const add = (key, table, { metadata = {}, sample_freq, ...config }) => {
    const labels = Object.entries(metadata).filter(([name]) => !/^(_nats|headgate)\./.test(name));
    configs[key] = { ...normalise(table, config), labels, sampled: Number.parseInt(sample_freq ?? "0", 10) };
  };
  for (const { config } of (await request("STREAM.LIST")).streams) {
    add(config.name, streamFields, config);
    for (const consumer of (await request(`CONSUMER.LIST.${config.name}`)).consumers) {
      if (consumer.config.durable_name) add(`${config.name}.${consumer.name}`, consumerFields, consumer.config);
    }
  }
  return configs;
}

/**
 * The first plan only imports, and applying it changes no config. A field that the manifest left out would pass
 * that too, so the manifest must also build the same configs in an empty account.
 */
async function expectMovesIn(tenant, body, addresses, server = nats) {
  const before = await configsOf(tenant);
  const { manifest, yaml, warnings } = await tenant.importing(body);
  const plan = await ok(api.post(`${tenant.path}/plans`, { draft: { manifests: { moved: yaml } } }));
  expect(plan.blockers).toEqual([]);
  const changes = plan.changes.map(({ address, action, fields, hazards }) => [
    address,
    [action, ...fields, ...hazards],
  ]);
  expect(Object.fromEntries(changes)).toEqual(Object.fromEntries(addresses.map((address) => [address, ["import"]])));
  await ok(api.post(`/plans/${plan.id}/apply`));
  expect(await configsOf(tenant)).toEqual(before);
  expect((await ok(api.post(`${tenant.path}/plans`))).status).toBe("empty");

  const empty = await newTenant(server);
  // An entry without a value can only adopt its key.
  await empty.apply({ resources: manifest.resources.filter(({ kind, config }) => kind !== "kv-entry" || config) });
  expect(await configsOf(empty)).toEqual(before);
  return { manifest, warnings };
}

/** What Go's client sends for a bucket. */
const bucketShape = { discard: "new", allow_rollup_hdrs: true, allow_direct: true };
const goKv = (name, config) => ({
  name: `KV_${name}`,
  subjects: [`$KV.${name}.>`],
  ...bucketShape,
  deny_delete: true,
  ...config,
});
const goObjects = (name, config) => ({
  name: `OBJ_${name}`,
  subjects: [`$O.${name}.C.>`, `$O.${name}.M.>`],
  ...bucketShape,
  ...config,
});

test("NACK's legacy controller", async () => {
  const tenant = await newTenant();
  await tenant.stream({
    name: "ORDERS",
    description: "Orders, priced in ${currency}",
    subjects: ["orders.>"],
    max_age: 15_768_000_000_000_000n,
    max_bytes: 10_485_760,
    max_msgs_per_subject: 100,
    discard: "new",
    discard_new_per_subject: true,
    allow_direct: true,
    republish: { src: "orders.>", dest: "seen.>" },
  });
  await tenant.stream({ name: "SCRATCH", storage: "memory" });
  await tenant.stream({ name: "ORDERS_COPY", mirror: { name: "ORDERS", opt_start_seq: 5 } });
  const reader = { ack_policy: "explicit", ack_wait: 1, filter_subject: "orders.paid", sample_freq: "25%" };
  await tenant.consumer("ORDERS", { ...reader, durable_name: "billing" });
  await tenant.consumer("ORDERS", {
    ...reader,
    durable_name: "retries",
    deliver_policy: "by_start_time",
    opt_start_time: "2026-03-01T11:00:00Z",
    max_deliver: 5,
    backoff: [SECOND / 2, 90 * SECOND],
  });
  const push = { deliver_subject: "feed.out", idle_heartbeat: 5 * SECOND, flow_control: true };
  await tenant.consumer("SCRATCH", { durable_name: "feed", ack_policy: "none", ack_wait: 1, ...push });

  const { manifest, warnings } = await expectMovesIn(tenant, { format: "nack", content: fixture("nack.yaml") }, [
    ...["stream/ORDERS", "stream/SCRATCH", "stream/ORDERS_COPY"],
    ...["consumer/ORDERS.billing", "consumer/ORDERS.retries", "consumer/SCRATCH.feed"],
  ]);
  expect(manifest.resources[0]).toMatchObject({ onRemove: "keep", config: { max_age: "182d12h", max_bytes: "10MiB" } });
  expect(warnings).toMatchObject([
    { code: "assumed", address: "stream/SCRATCH", detail: expect.stringContaining("no maxAge") },
    { code: "notice", address: "consumer/ORDERS.billing", detail: expect.stringContaining("1ns") },
    { code: "notice", address: "consumer/SCRATCH.feed", detail: expect.stringContaining("1ns") },
  ]);
});

test("NACK's control loop", async () => {
  const server = atLeast((await natsBinary()).version, "2.10") ? nats : await startNats({ version: "2.10" });
  if (server !== nats) onTestFinished(() => server.close());
  const tenant = await newTenant(server);
  await tenant.stream({
    name: "EVENTS",
    subjects: ["events.*"],
    max_age: 31_536_000_000_000_000n,
    metadata: { release: "1.10", audited: "false" },
    consumer_limits: { max_ack_pending: 50, inactive_threshold: 86_400 * SECOND },
  });
  await tenant.stream(
    goKv("carts", { max_msgs_per_subject: 1, max_age: 60 * SECOND, duplicate_window: 60 * SECOND, compression: "s2" }),
  );
  const sources = [{ name: "KV_carts", subject_transforms: [{ src: "$KV.carts.>", dest: "$KV.all.>" }] }];
  await tenant.stream(goKv("all", { max_msgs_per_subject: 3, duplicate_window: 120 * SECOND, sources }));
  await tenant.stream(goObjects("invoices", { max_bytes: 1_048_576, metadata: { team: "finance" } }));

  const body = { format: "nack", content: fixture("nack-control-loop.yaml") };
  const { manifest } = await tenant.importing(body);
  expect(manifest.resources[0].config.max_age).toBeUndefined();
  const buckets = [
    "kv/carts",
    "kv/all",
    "object-store/invoices",
    "stream/KV_carts",
    "stream/KV_all",
    "stream/OBJ_invoices",
  ];
  await expectMovesIn(tenant, { ...body, controller: "control-loop" }, ["stream/EVENTS", ...buckets], server);
});

/** The same state, as `terraform show -json` prints it. */
function shown(state) {
  const inModule = (module) =>
    state.resources
      .filter((resource) => resource.module === module)
      .flatMap(({ mode, type, name, instances }) =>
        instances.map(({ index_key: index, attributes, sensitive_attributes: paths = [] }) => {
          const address = [module, type, index === undefined ? name : `${name}[${index}]`].filter(Boolean).join(".");
          return {
            address,
            mode,
            type,
            name,
            index,
            values: attributes,
            sensitive_values: Object.fromEntries(paths.map(([{ value }]) => [value, true])),
          };
        }),
      );
  const child_modules = [{ address: "module.reports", resources: inModule("module.reports") }];
  return { format_version: "1.0", values: { root_module: { resources: inModule(undefined), child_modules } } };
}

test.each([
  ["state file, as text", fixture("terraform-state.json")],
  ["show -json, as data", shown(JSON.parse(fixture("terraform-state.json")))],
])("Terraform's %s", async (_, content) => {
  const tenant = await newTenant();
  const provider = { allow_direct: true, duplicate_window: 120 * SECOND };
  await tenant.stream({ ...provider, name: "ORDERS_0", subjects: ["orders.0.>"], max_age: 31_536_000_000_000_000n });
  const brief = { no_ack: true, max_age: 60 * SECOND, duplicate_window: 30 * SECOND };
  await tenant.stream({ ...provider, name: "ORDERS_1", subjects: ["orders.1.>"], ...brief });
  await tenant.stream({ ...provider, name: "ALL", sources: [{ name: "ORDERS_0", opt_start_seq: 3 }] });
  await tenant.consumer("ORDERS_0", {
    durable_name: "billing",
    ack_policy: "explicit",
    deliver_policy: "new",
    filter_subject: "orders.0.paid",
    inactive_threshold: 3600 * SECOND,
    max_ack_pending: 20_000,
    sample_freq: "0%",
  });
  await tenant.stream(goKv("flags", { max_msgs_per_subject: 5, max_age: 3600 * SECOND, max_msg_size: 1024 }));
  await tenant.stream(goObjects("files", { storage: "memory", max_bytes: 1_000_000 }));
  await tenant.js.publish("$KV.flags.key", "not-for-a-manifest");
  await tenant.js.publish("$KV.flags.shop/greeting.en", "Hello, ${name}\n");

  const { manifest, warnings } = await expectMovesIn(tenant, { format: "terraform", content }, [
    ...["stream/ORDERS_0", "stream/ORDERS_1", "stream/ALL", "consumer/ORDERS_0.billing"],
    ...["kv/flags", "stream/KV_flags", "object-store/files", "stream/OBJ_files"],
    ...["kv-entry/flags.key", "kv-entry/flags.shop/greeting.en"],
  ]);
  expect(manifest.resources.slice(-2)).toEqual([
    { kind: "kv-entry", bucket: "flags", name: "key", adopt: true },
    {
      kind: "kv-entry",
      bucket: "flags",
      name: "shop/greeting.en",
      adopt: true,
      config: { value: "Hello, $${name}\n" },
    },
  ]);
  expect(warnings.map(({ detail }) => detail)).toEqual([
    expect.stringContaining("values stand in the manifest"),
    expect.stringContaining("prevent_destroy"),
    expect.stringMatching(/^jetstream_stream\.orders\[0\]: placement_tags is left out/),
    expect.stringMatching(/^jetstream_kv_entry\.secret: Its value is sensitive/),
  ]);
  expect(JSON.stringify([manifest, warnings])).not.toContain("not-for-a-manifest");
});

test("the nats command's files", async () => {
  const tenant = await newTenant();
  const jobs = {
    subjects: ["jobs.*"],
    retention: "workqueue",
    max_bytes: 10_485_760,
    max_age: 31_536_000_000_000_001n,
  };
  await tenant.stream({ name: "JOBS", ...jobs });
  await tenant.consumer("JOBS", { durable_name: "worker", ack_policy: "explicit", ack_wait: 60 * SECOND });
  await tenant.stream({ name: "LOGS", subjects: ["logs.>"] });
  await tenant.consumer("LOGS", { durable_name: "tail" });

  const body = { format: "nats-cli", content: fixture("nats-cli.json"), stream: "LOGS" };
  const addresses = ["stream/JOBS", "stream/LOGS", "consumer/JOBS.worker", "consumer/LOGS.tail"];
  const { warnings } = await expectMovesIn(tenant, body, addresses);
  expect(warnings).toMatchObject([{ address: "stream/LOGS", detail: expect.stringContaining("replicas is left out") }]);
});

test("a live account", async () => {
  const tenant = await newTenant();
  await tenant.stream({ name: "PLAIN" });
  await tenant.stream({
    name: "a${b}",
    subjects: ["z", "y"],
    max_age: 30 * 86_400 * SECOND,
    metadata: { note: "${x}" },
  });
  await tenant.stream({ name: "KV_fake", subjects: ["fake.>"] });
  await tenant.stream({ name: "SEALED" });
  await tenant.request("STREAM.UPDATE.SEALED", { name: "SEALED", sealed: true });
  await tenant.consumer("PLAIN", { durable_name: "plain", ack_policy: "explicit" });
  await tenant.consumer("PLAIN", { durable_name: "tuned", sample_freq: "50", inactive_threshold: 3600 * SECOND });
  await tenant.jsm.consumers.add("PLAIN", { ack_policy: "none", inactive_threshold: 600 * SECOND });
  await new Kvm(tenant.client).create("carts", { history: 5, ttl: 3_600_000, max_bytes: 256_000_000 });
  await new Kvm(tenant.client).create("copy", { mirror: { name: "carts" } });
  await new Objm(tenant.client).create("files");
  await tenant.consumer("KV_carts", { durable_name: "watcher", ack_policy: "explicit" });
  await tenant.jsm.consumers.add("PLAIN", { name: "passing", ack_policy: "none", inactive_threshold: 600 * SECOND });

  const { manifest, warnings } = await expectMovesIn(tenant, { format: "live" }, [
    ...["stream/PLAIN", "stream/a${b}", "stream/KV_fake", "stream/SEALED"],
    ...["consumer/PLAIN.plain", "consumer/PLAIN.tuned", "consumer/KV_carts.watcher"],
    ...["kv/carts", "kv/copy", "object-store/files", "stream/KV_carts", "stream/KV_copy", "stream/OBJ_files"],
  ]);
  expect(manifest.resources).toEqual(
    expect.arrayContaining([
      { kind: "stream", name: "PLAIN", adopt: true },
      { kind: "consumer", stream: "PLAIN", name: "plain", adopt: true },
      {
        kind: "kv",
        name: "carts",
        adopt: true,
        config: { history: 5, ttl: "1h", max_bytes: "256MB" },
        backingStream: { config: { deny_delete: false } },
      },
      { kind: "object-store", name: "files", adopt: true },
    ]),
  );
  expect(warnings).toContainEqual({ code: "skipped", detail: expect.stringMatching(/not durable.*PLAIN\.passing/) });
  expect((await tenant.importing({ format: "live" })).manifest.resources).toEqual([]);
});

test("live gives only what is unmanaged, under addresses that are free", async () => {
  const [tenant, other] = [await newTenant(), await newTenant()];
  await tenant.apply({ resources: [{ kind: "stream", name: "ORDERS", config: { name: "ORDERS_V2" } }] }, "main");
  await tenant.consumer("ORDERS_V2", { durable_name: "by-hand", ack_policy: "explicit" });
  await tenant.stream({ name: "STRAY" });
  const byHand = { kind: "consumer", stream: "ORDERS", name: "by-hand", adopt: true };
  expect((await tenant.importing({ format: "live" })).manifest.resources).toEqual([
    { kind: "stream", name: "STRAY", adopt: true },
    byHand,
  ]);
  expect((await tenant.importing({ format: "live", only: ["consumer/*"] })).manifest.resources).toEqual([byHand]);

  await other.stream({ name: "ORDERS" });
  await other.consumer("ORDERS", { durable_name: "c", ack_policy: "explicit" });
  await ok(api.put(`${tenant.path}/connections/eu`, other.profile));
  const { manifest } = await tenant.importing({ format: "live", connection: "eu" });
  expect(manifest.resources).toEqual([
    { kind: "stream", name: "ORDERS_eu", adopt: true, connection: "eu", config: { name: "ORDERS" } },
    { kind: "consumer", stream: "ORDERS_eu", name: "c", adopt: true },
  ]);
  expect((await tenant.apply(manifest)).steps.map((step) => step.action)).toEqual(["import", "import"]);
});

test("live reads every page of a long list", async () => {
  const tenant = await newTenant();
  const names = Array.from({ length: 300 }, (_, index) => `S${index}`);
  await Promise.all(names.map((name) => tenant.stream({ name, storage: "memory" })));
  const { manifest } = await tenant.importing({ format: "live" });
  expect(manifest.resources.map(({ name }) => name)).toEqual(names.sort());
});

test("a server that is down is an error, never an empty manifest", async () => {
  const { path } = await newTenant();
  await ok(api.put(`${path}/connections/down`, { servers: [`127.0.0.1:${await freePort()}`] }));
  const down = await api.post(`${path}/import`, { format: "live", connection: "down" });
  expect([down.status, down.body.code, down.body.detail]).toEqual([
    502,
    "unreachable",
    expect.stringMatching(/refused/),
  ]);
  const missing = await api.post(`${path}/import`, { format: "live", connection: "none" });
  expect([missing.status, missing.body.errors[0].pointer]).toEqual([422, "/connection"]);
});

test("a file that cannot be read is a 422 with its line", async () => {
  const { path } = await newTenant();
  const { status, body } = await api.post(`${path}/import`, { format: "nack", content: "kind: A\n\tkind: B\n" });
  expect([status, body.errors]).toMatchObject([422, [{ pointer: "/content", line: 2 }]]);
});

test("a large file comes back whole, with exact integers", async () => {
  const config = (index) => `{"name": "S${index}", "max_msgs": 9223372036854775807}\n`;
  const content = Array.from({ length: 1_000 }, (_, index) => config(index)).join("");
  const { resources } = (await (await newTenant()).importing({ format: "nats-cli", content })).manifest;
  expect([resources.length, resources[999].config]).toEqual([1_000, { max_msgs: 2n ** 63n - 1n }]);
});
