import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";

const { api } = sharedHeadgate();
const AS_YAML = { accept: "application/yaml" };
const ORDERS = { kind: "stream", name: "ORDERS", config: { subjects: ["orders.>"] } };
const TYPED = `# The shop's streams
variables:
  tier: free # until they pay
resources:
  # Kept for the auditors
  - kind: stream
    name: ORDERS
    config: { subjects: ["orders.>"], max_age: 30d }
`;

async function newTenant(body = {}) {
  const path = `/tenants/${uniqueSlug()}`;
  await ok(api.put(path, body));
  return path;
}

describe("tenants", () => {
  test("PUT creates, then replaces, and the name defaults to the slug", async () => {
    const slug = uniqueSlug();
    const created = await api.put(`/tenants/${slug}`, { variables: { a: 1 } });
    expect(created).toMatchObject({ status: 201, body: { slug, name: slug, defaultConnection: "default" } });
    const replaced = await api.put(`/tenants/${slug}`, { name: "Acme" });
    expect(replaced.status).toBe(200);
    expect(replaced.body.variables).toEqual({});
  });

  test("POST creates once, and reports every fault", async () => {
    const slug = uniqueSlug();
    const created = await api.post("/tenants", { slug });
    expect(created.status).toBe(201);
    expect(created.headers.get("location")).toBe(`/api/v1/tenants/${slug}`);
    expect(await api.post("/tenants", { slug })).toMatchObject({ status: 409, body: { code: "exists" } });
    const { body } = await api.post("/tenants", { slug: "Not A Slug", variabels: {} });
    expect(body.errors.map((error) => error.pointer)).toEqual(["/slug", "/variabels"]);
  });

  test("PATCH creates, merges and removes", async () => {
    const path = `/tenants/${uniqueSlug()}`;
    expect((await api.patch(path, { variables: { a: 1, b: 2 } })).status).toBe(201);
    const type = { "content-type": "application/merge-patch+json" };
    const { body } = await api.patch(path, { variables: { a: null, c: 3 } }, type);
    expect(body.variables).toEqual({ b: 2, c: 3 });
  });

  test("another slug in the body is refused", async () => {
    const { status, body } = await api.put(await newTenant(), { slug: "other" });
    expect([status, body.errors[0].pointer]).toEqual([422, "/slug"]);
  });

  test("a search looks in slugs and names, and takes wildcards as text", async () => {
    const mark = uniqueSlug("find");
    await ok(api.put(`/tenants/${mark}-a`, {}));
    await newTenant({ name: `${mark.toUpperCase()}% Ltd` });
    const found = async (search) => (await ok(api.get(`/tenants?${new URLSearchParams({ search })}`))).items.length;
    expect([await found(mark), await found(`${mark}%`), await found(`${mark}_`)]).toEqual([2, 1, 0]);
  });

  test("a deleted tenant's documents do not come back with its slug", async () => {
    const path = await newTenant();
    await ok(api.put(`${path}/manifests/shop`, TYPED));
    expect((await api.delete(path)).status).toBe(204);
    expect((await api.get(path)).status).toBe(404);
    await ok(api.put(path, {}));
    expect((await ok(api.get(`${path}/manifests`))).items).toEqual([]);
  });
});

describe.each([
  ["tenant", async () => `/tenants/${uniqueSlug()}`],
  ["manifest", async () => `${await newTenant()}/manifests/shop`],
  ["blueprint", async () => `/blueprints/${uniqueSlug()}`],
])("a %s", (_kind, newPath) => {
  test("can be sent back as it was read, and keeps its ETag", async () => {
    const path = await newPath();
    const first = await api.put(path, "variables: {b: 1, a: 2} # typed");
    const read = await api.get(path);
    const again = await api.put(path, read.body);
    expect(again).toMatchObject({ status: 200, body: first.body });
    expect(again.headers.get("etag")).toBe(first.headers.get("etag"));
  });

  test("honours If-Match and If-None-Match", async () => {
    const path = await newPath();
    expect((await api.put(path, {}, { "if-match": "*" })).status).toBe(412);
    const etag = (await api.put(path, {}, { "if-none-match": "*" })).headers.get("etag");
    expect((await api.put(path, {}, { "if-none-match": "*" })).body.code).toBe("precondition-failed");
    expect((await api.get(path, { "if-none-match": etag })).status).toBe(304);
    expect((await api.patch(path, { variables: { a: 1 } }, { "if-match": etag })).status).toBe(200);
    expect((await api.patch(path, { variables: { a: 2 } }, { "if-match": etag })).status).toBe(412);
    expect((await api.delete(path, { "if-match": etag })).status).toBe(412);
    expect((await api.get(path, { "if-none-match": etag })).body.variables).toEqual({ a: 1 });
  });

  test("loses none of many PATCHes at once, and is created by one", async () => {
    const path = await newPath();
    const keys = Array.from({ length: 15 }, (_, index) => `k${index}`);
    const answers = await Promise.all(keys.map((key) => api.patch(path, { variables: { [key]: 1 } })));
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(14).fill(200), 201]);
    expect(Object.keys((await ok(api.get(path))).variables).sort()).toEqual(keys.sort());
  });

  test("takes one of many writes that hold the same ETag", async () => {
    const path = await newPath();
    const held = { "if-match": (await api.put(path, {})).headers.get("etag") };
    const answers = await Promise.all([1, 2, 3, 4].map((n) => api.put(path, { variables: { n } }, held)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412, 412]);
  });

  test("keeps 64-bit integers exact", async () => {
    const path = await newPath();
    await ok(api.put(path, { variables: { json: 9223372036854775807n } }));
    await ok(api.patch(path, "variables: {yaml: 9007199254740993}"));
    expect((await ok(api.get(path))).variables).toEqual({ json: 9223372036854775807n, yaml: 9007199254740993n });
  });

  test("is left alone by a write with a fault, which is named with its line", async () => {
    const path = await newPath();
    await ok(api.put(path, { variables: { a: 1 } }));
    const { status, body } = await api.put(path, "variables: {a: 2}\ndefaultLabls: {}\n");
    expect(status).toBe(422);
    expect(body.errors).toEqual([
      { pointer: "/defaultLabls", line: 2, detail: expect.stringContaining('"defaultLabels"') },
    ]);
    expect((await ok(api.get(path))).variables).toEqual({ a: 1 });
  });
});

describe("manifests", () => {
  test("YAML is read back as typed, and as JSON", async () => {
    const path = `${await newTenant()}/manifests/shop`;
    await ok(api.put(path, TYPED));
    const read = await api.get(path, AS_YAML);
    expect([read.text, read.headers.get("content-type")]).toEqual([TYPED, "application/yaml; charset=utf-8"]);
    expect((await api.get(path)).body).toMatchObject({ name: "shop", format: "yaml", ...parse(TYPED) });
  });

  test("JSON can be read as YAML", async () => {
    const path = `${await newTenant()}/manifests/shop`;
    await ok(api.put(path, { resources: [ORDERS] }));
    expect(parse((await api.get(path, AS_YAML)).text)).toEqual({ resources: [ORDERS] });
  });

  test("a PATCH keeps the comments", async () => {
    const path = `${await newTenant()}/manifests/shop`;
    await ok(api.put(path, TYPED));
    await ok(api.patch(path, { variables: { tier: "gold" } }));
    const { text } = await api.get(path, AS_YAML);
    expect(text.match(/#.*/g)).toEqual(TYPED.match(/#.*/g));
    expect(parse(text).variables).toEqual({ tier: "gold" });
  });

  test("every fault is reported at once", async () => {
    const path = `${await newTenant()}/manifests/shop`;
    const { body } = await api.put(
      path,
      "resources:\n  - kind: stream\n    name: A\n    config:\n      max_ag: 1h\n      max_bytes: 3 parsecs\n",
    );
    expect(body.errors).toMatchObject([
      { pointer: "/resources/0/config/max_ag", line: 5, detail: expect.stringContaining("max_age") },
      { pointer: "/resources/0/config/max_bytes", line: 6 },
    ]);
    expect((await api.get(path)).status).toBe(404);
  });

  test("a list comes in pages, and belongs to one tenant", async () => {
    const tenant = await newTenant();
    await ok(api.put(`${await newTenant()}/manifests/aa`, {}));
    for (const name of ["c", "a", "b"]) await ok(api.put(`${tenant}/manifests/${name}`, { resources: [ORDERS] }));
    const first = await ok(api.get(`${tenant}/manifests?limit=2`));
    const second = await ok(api.get(`${tenant}/manifests?limit=2&cursor=${first.nextCursor}`));
    expect(first.items).toMatchObject([{ name: "a", resourceCount: 1 }, { name: "b" }]);
    expect(second).toMatchObject({ items: [{ name: "c" }], nextCursor: null });
  });

  test("one needs its tenant", async () => {
    expect((await api.put(`/tenants/${uniqueSlug()}/manifests/shop`, {})).status).toBe(404);
  });
});

describe("blueprints", () => {
  test("a tenant can list only one that exists, which then cannot be deleted", async () => {
    const name = uniqueSlug("base");
    await ok(api.put(`/blueprints/${name}`, { resources: [ORDERS] }));
    const tenant = await newTenant();
    const { body } = await api.patch(tenant, { blueprints: [name, `${name}x`, name] });
    expect(body.errors).toMatchObject([
      { pointer: "/blueprints/1", detail: expect.stringContaining(`Did you mean "${name}"`) },
      { pointer: "/blueprints/2", detail: expect.stringContaining("twice") },
    ]);

    const { slug } = await ok(api.patch(tenant, { blueprints: [name] }));
    expect((await ok(api.get("/blueprints?limit=1000"))).items).toContainEqual(
      expect.objectContaining({ name, usedBy: [slug] }),
    );
    expect(await api.delete(`/blueprints/${name}`)).toMatchObject({ status: 409, body: { code: "in-use" } });
    await ok(api.patch(tenant, { blueprints: [] }));
    expect((await api.delete(`/blueprints/${name}`)).status).toBe(204);
  });

  test("deleting one and starting to list it never both succeed", async () => {
    for (let round = 0; round < 5; round++) {
      const [name, tenant] = [uniqueSlug(), await newTenant()];
      await ok(api.put(`/blueprints/${name}`, {}));
      const answers = await Promise.all([api.patch(tenant, { blueprints: [name] }), api.delete(`/blueprints/${name}`)]);
      expect(["200,409", "422,204"]).toContain(answers.map(({ status }) => status).join());
    }
  });
});
