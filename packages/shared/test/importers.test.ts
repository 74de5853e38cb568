import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importContext, importFiles, importLive } from "../src/importers/index.ts";
import { consumerFields, parseManifest, renderTemplate, streamFields } from "../src/index.ts";

const SECOND = 1e9;

function imported(format, content, options = {}) {
  const result = importFiles({ format, content, ...options });
  if (!result.ok) throw new Error(JSON.stringify(result.issues));
  const { manifest, yaml, warnings } = result.value;
  expect(parseManifest(yaml)).toEqual({ ok: true, value: { body: manifest, yaml } });
  return { resources: manifest.resources, said: warnings.map(({ code, detail }) => `${code}: ${detail}`).join("\n") };
}

const nack = (kind, spec, metadata = {}) => ({ apiVersion: "jetstream.nats.io/v1beta2", kind, metadata, spec });
const PROVIDER = 'provider["registry.opentofu.org/nats-io/jetstream"]';
const resource = (type, instances, more = {}) => ({
  mode: "managed",
  type,
  name: "x",
  provider: PROVIDER,
  instances,
  ...more,
});
const state = (...resources) => ({ version: 4, resources });

describe("NACK", () => {
  test("names what it leaves out", () => {
    const { resources, said } = imported("nack", [
      nack("Stream", {
        name: "A",
        sealed: true,
        colour: "red",
        placement: { zone: "a" },
      }),
      nack("Stream", {}, { name: "unnamed" }),
      nack("Consumer", {
        streamName: "A",
        durableName: "c",
        ackWait: "5s",
        optStartSeq: 7,
        priorityPolicy: "overflow",
      }),
      nack("Account", { name: "acme" }, { name: "acme" }),
      nack("StreamTemplate", { name: "T" }, { name: "old" }),
      { apiVersion: "v1", kind: "Secret", metadata: { name: "login" }, stringData: { password: "hidden" } },
    ]);
    expect(resources.map(({ config }) => config)).toEqual([
      { storage: "memory" },
      { ack_policy: "none", ack_wait: "5s" },
    ]);
    for (const name of ["sealed", "colour", "placement.zone", "optStartSeq", "priorityPolicy"]) {
      expect(said).toContain(`${name} is left out`);
    }
    for (const name of ["Stream unnamed", "Account acme", "StreamTemplate old", "Secret login"])
      expect(said).toContain(name);
    expect(said).not.toContain("hidden");
  });

  test("the state that control-loop saw outranks the spec", () => {
    const annotations = { "stream.nats.io/state": '{"name":"A","storage":"file","max_age":31536000000000001}' };
    const { resources, said } = imported(
      "nack",
      nack("Stream", { name: "A", storage: "file", maxAge: "1h" }, { annotations }),
    );
    expect(resources[0].config).toEqual({ max_age: "365d1ns" });
    expect(said).toContain("differs from the spec in max_age");
  });

  test("preventUpdate becomes ignore", () => {
    const { resources } = imported("nack", nack("KeyValue", { bucket: "b", history: 4, preventUpdate: true }));
    expect(resources[0].ignore).toEqual(["history"]);
  });

  test("two accounts may each own a name", () => {
    const content = ["acme", "globex"].flatMap((account) => [
      nack("Stream", { name: "ORDERS", account }),
      nack("Consumer", { streamName: "ORDERS", durableName: "c", account }),
    ]);
    expect(imported("nack", content).resources).toMatchObject([
      { name: "ORDERS", connection: "acme" },
      { name: "ORDERS_globex", connection: "globex", config: { name: "ORDERS" } },
      { stream: "ORDERS" },
      { stream: "ORDERS_globex" },
    ]);
    const picked = imported("nack", content, { from: "globex" }).resources;
    expect(picked.map(({ name, connection }) => [name, connection])).toEqual([
      ["ORDERS", undefined],
      ["c", undefined],
    ]);
  });
});

describe("Terraform", () => {
  const stream = (attributes, more = {}) => ({ attributes: { name: "S", ...attributes }, ...more });

  test("a stream's inactive_threshold is seconds, or nanoseconds after a refresh", () => {
    for (const inactive_threshold of [60, 60 * SECOND]) {
      const { resources } = imported(
        "terraform",
        state(resource("jetstream_stream", [stream({ inactive_threshold })])),
      );
      expect(resources[0].config).toEqual({ allow_direct: true, consumer_limits: { inactive_threshold: "1m" } });
    }
  });

  test("aliases tell accounts apart, also with OpenTofu's provider for_each", () => {
    const each = ["a", "b"].map((key) => stream({}, { index_key: key, provider: `${PROVIDER}.tenant["${key}"]` }));
    const content = state(
      resource("jetstream_stream", each, { provider: undefined }),
      resource("jetstream_stream", [stream({ max_msgs: 5 })], { provider: `${PROVIDER}.acme` }),
    );
    expect(imported("terraform", content).resources.map((each) => each.connection)).toEqual([
      "tenant-a",
      "tenant-b",
      "acme",
    ]);
    expect(imported("terraform", content, { from: "acme" }).resources).toMatchObject([{ config: { max_msgs: 5 } }]);
    expect(importFiles({ format: "terraform", content, from: "c" }).issues).toEqual([
      { pointer: "/from", detail: 'Nothing belongs to "c". The content has tenant["a"], tenant["b"] and acme.' },
    ]);
  });

  test("show -json, which has no aliases, goes by module where names repeat", () => {
    const child_modules = ["a", "b"].map((key) => ({
      address: `module.${key}`,
      resources: [
        {
          address: `module.${key}.jetstream_stream.s`,
          mode: "managed",
          type: "jetstream_stream",
          values: { name: "S" },
        },
      ],
    }));
    const { resources, said } = imported("terraform", {
      format_version: "1.0",
      values: { root_module: { child_modules } },
    });
    expect(resources.map((each) => each.connection)).toEqual(["module-a", "module-b"]);
    expect(said).toContain("terraform state pull");
  });

  test("deposed, tainted and unknown things are named", () => {
    const instances = [stream({ max_msgs: 1 }, { deposed: "00ff" }), stream({ novelty: 1 }, { status: "tainted" })];
    const { resources, said } = imported(
      "terraform",
      state(resource("jetstream_stream", instances), resource("random_id", [{}])),
    );
    expect(resources.map(({ config }) => config)).toEqual([{ allow_direct: true }]);
    for (const word of ["deposed", "tainted", "novelty", "random_id"]) expect(said).toContain(word);
  });
});

describe("nats files", () => {
  test("several files, or values in a row, read alike", () => {
    const files = ['\uFEFF{\r\n\t"name": "S"\r\n}', '{"durable_name": "c", "ack_policy": "explicit"}\n'];
    const { resources, said } = imported("nats-cli", files);
    expect(resources).toEqual([
      { kind: "stream", name: "S", adopt: true },
      { kind: "consumer", stream: "S", name: "c", adopt: true },
    ]);
    expect(said).toContain("assumed: Consumer c of S");
    expect(imported("nats-cli", files.join("")).resources).toEqual(resources);
  });
});

test.each([
  ["terraform", { encrypted_data: "x", encryption_version: "v0" }, /encrypted/],
  ["terraform", { format_version: "1.2", planned_values: {} }, /saved plan/],
  ["terraform", { version: 3, backend: {} }, /points to a backend/],
  ["terraform", 'resource "jetstream_stream" "s" {}', /terraform state pull/, 1],
  ["terraform", '{\n"version": 4,\n"resources": [', /cut short/, 3],
  ["nats-cli", '{\n"name": "S",\n}', /no comma/, 2],
  ["nats-cli", '{\n"name": "S"\n"storage": "file"}', /missing comma/, 3],
  ["nats-cli", '{\n// mine\n"name": "S"}', /no comments/, 2],
  ["nats-cli", "[".repeat(100), /deeper than 64/, 1],
  ["nats-cli", { version: 4 }, /not a stream's or a consumer's config/],
  ["nack", "spec:\n\tname: S", /Indent with spaces/, 2],
  ["nack", "resources: []", /apiVersion/],
  ["nack", "# nothing\n", /nothing to import/],
])("%s refuses %j", (format, content, detail, line?) => {
  expect(importFiles({ format, content }).issues).toEqual([
    { pointer: "/content", detail: expect.stringMatching(detail), line },
  ]);
});

test("any text comes back from the manifest as it was", () => {
  const awkward = fc.constantFrom(
    "${",
    "$",
    "}",
    "<<",
    "\n",
    " ",
    "1.10",
    "false",
    "~",
    "#",
    ": ",
    "\uFEFF",
    "é",
    "0o7",
    '"',
  );
  const text = fc.oneof(fc.string({ unit: awkward, minLength: 1 }), fc.string({ unit: "binary", minLength: 1 }));
  const property = fc.property(text, text, (key, value) => {
    const streams = [{ name: "S", description: value, metadata: { [key]: value } }];
    const { manifest, yaml } = importLive({ streams, consumers: [], unanswered: [] }, {});
    expect(parseManifest(yaml).value?.body).toEqual(manifest);
    const [{ config, labels }] = manifest.resources;
    expect([config.description, labels[key]].map((written) => renderTemplate(written, {}))).toEqual([value, value]);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test("whatever a file's or a server's fields hold, an import is refused, or its manifest is valid and whole", () => {
  let accepted = 0;
  function importOrRefuse(format, content, options = {}) {
    const { ok, issues } = importFiles({ format, content, ...options });
    if (!ok) return expect(issues[0].detail).toContain("cannot be read");
    accepted++;
    expect(imported(format, content, options).resources).toHaveLength(1);
  }
  const value = fc.oneof(
    fc.constantFrom(
      0,
      1,
      -1,
      5,
      1.5,
      SECOND,
      2n ** 63n,
      true,
      "",
      "1h",
      "a.>",
      "new",
      "none",
      ["a"],
      ["1s"],
      [0],
      {},
      null,
    ),
    fc.constantFrom({ name: "O" }, [{ name: "O" }], { src: ">" }, { tags: [""] }, [
      { name: "O", external: { deliver: "d" } },
    ]),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const tables = { ...streamFields, ...consumerFields };
  const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  // Values of the right type are what reaches the rules between fields.
  const fitting = (type) =>
    ({
      enum: () => fc.constantFrom(...type.values),
      boolean: () => fc.boolean(),
      string: () => fc.constantFrom("a", "a.>", "b.*"),
      list: () => fc.array(fitting(type.item), { maxLength: 2 }),
      object: () => fc.constantFrom({ name: "O" }, { src: ">", dest: "x.>" }),
      time: () => fc.constant("2026-01-01T00:00:00Z"),
      duration: () => fc.constantFrom(0, SECOND, 3600 * SECOND),
    })[type.type]?.() ?? fc.constantFrom(-1, 1, 5, 100);
  const entry = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.oneof(...Object.entries(tables).map(([key, type]) => fc.tuple(fc.constant(key), fitting(type)))),
    },
    fc.tuple(fc.constantFrom(...Object.keys(tables), "metadata", "ttl", "history", "source"), value),
  );
  const property = fc.property(fc.array(entry, { maxLength: 6 }), (entries) => {
    const snake = Object.fromEntries(entries);
    const only = (table) => Object.fromEntries(entries.filter(([key]) => key in table || !(key in tables)));
    const [stream, consumer] = [
      { ...only(streamFields), name: "S" },
      { ...only(consumerFields), durable_name: "c" },
    ];
    importOrRefuse("nats-cli", stream);
    importOrRefuse("nats-cli", consumer, { stream: "S" });
    const attributes = { ...snake, name: "S", durable_name: "c", stream_id: "JETSTREAM_STREAM_S" };
    for (const type of ["stream", "consumer", "kv_bucket", "obj_bucket"])
      importOrRefuse("terraform", state(resource(`jetstream_${type}`, [{ attributes }])));
    const camel = Object.fromEntries(entries.map(([key, item]) => [camelCase(key), item]));
    const spec = { ...camel, name: "S", bucket: "b", streamName: "S", durableName: "c" };
    for (const kind of ["Stream", "Consumer", "KeyValue", "ObjectStore"]) importOrRefuse("nack", nack(kind, spec));

    const consumers = [{ stream: "S", name: "c", config: consumer }];
    const { manifest, yaml } = importLive({ streams: [stream], consumers, unanswered: [] }, {});
    expect([parseManifest(yaml).issues, manifest.resources.length]).toEqual([undefined, 2]);
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
  expect(accepted).toBeGreaterThan(750);
});

describe("a nats context", () => {
  const files = { "/home/me/app.creds": "CREDS", "/etc/ca.pem": "CA", "/etc/c.pem": "CERT", "/etc/k.pem": "KEY" };
  const environment = {
    env: { HOME: "/home/me", ETC: "/etc", SECRET: "from-env" },
    readFile: (path) => files[path] ?? Promise.reject(new Error("ENOENT")),
  };
  const read = (context, around = environment) => importContext(`\uFEFF${JSON.stringify(context)}\r\n`, around);

  test("becomes a profile with its files' contents", async () => {
    const context = {
      url: "nats://a:4222, tls://b:4222",
      user: "",
      creds: "~/app.creds",
      token: "unused",
      ca: "$ETC/ca.pem",
      cert: "file:///etc/c.pem",
      key: "/etc/k.pem",
      tls_first: true,
      jetstream_domain: "hub",
      jetstream_api_prefix: "JS.X",
      inbox_prefix: "_MINE",
      socks_proxy: "localhost:1080",
    };
    const { profile, warnings } = (await read(context)).value;
    expect(profile).toEqual({
      servers: ["nats://a:4222", "tls://b:4222"],
      auth: { type: "creds", creds: "CREDS" },
      tls: { ca: "CA", cert: "CERT", key: "KEY", handshakeFirst: true },
      domain: "hub",
      inboxPrefix: "_MINE",
    });
    expect(warnings.map(({ detail }) => detail.split(" ")[0])).toEqual([
      "token",
      "jetstream_api_prefix",
      "socks_proxy",
    ]);
  });

  test.each([
    [{ url: "nats://me:p%40ss:w@a:4222" }, { type: "user", user: "me", password: "p@ss:w" }],
    [{ url: "nats://tok@a:4222" }, { type: "token", token: "tok" }],
    [
      { user: "me", password: "env://SECRET", creds: "~/app.creds" },
      { type: "user", user: "me", password: "from-env" },
    ],
    [{ token: "data:;base64,w6Rh" }, { type: "token", token: "äa" }],
    [{ nkey: "op://vault/seed" }, { type: "nkey" }],
    [
      { user_jwt: "JWT", user_seed: "SEED" },
      { type: "creds", creds: expect.stringMatching(/\nJWT\n.*\nSEED\n/s) },
    ],
  ])("%j gives its login", async (context, auth) => {
    expect((await read({ url: "nats://a:4222", ...context })).value.profile).toEqual({
      servers: ["nats://a:4222"],
      auth,
    });
  });

  test("a file that is missing is an error, and one that is out of reach a warning", async () => {
    const context = { url: "a", creds: "/gone.creds" };
    expect((await read(context)).issues[0].detail).toContain("/gone.creds");
    expect((await read(context, { readFile: () => undefined })).value.warnings[0].detail).toContain("/gone.creds");
  });
});
