import { beforeAll, expect, test } from "vitest";
import { ApiError, allItems, createClient, dataOf } from "../../packages/client/src/index.ts";
import { http, ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";

const { api, url, token } = sharedHeadgate();
const slug = uniqueSlug();
const tenant = `/tenants/${slug}`;
const AS_JSON = { "content-type": "application/json" };

beforeAll(() => ok(api.put(tenant, {})));

test.each([
  ["no token", () => http(url).get("/tenants"), 401, "unauthenticated", /Authorization: Bearer/],
  ["a wrong token", () => http(url, "wrong").get("/tenants"), 401, "unauthenticated", /wrong, expired or revoked/],
  ["an unknown route", () => api.get("/tenant"), 404, "not-found", /openapi.json/],
  ["a name that nothing can have", () => api.get("/tenants/No%20Such"), 404, "not-found", /slug/],
  ["making something with such a name", () => api.put("/tenants/No%20Such", {}), 422, "invalid", /lower-case/],
  ["a malformed address", () => api.get("/tenants/%E0"), 400, "bad-request", /not a valid url/],
  ["a wrong method", () => api.post("/settings"), 405, "method-not-allowed", /GET, PUT, PATCH, DELETE/],
  [
    "curl -d without a type",
    () => api.put(tenant, "{}", { "content-type": "application/x-www-form-urlencoded" }),
    415,
    "unsupported-media-type",
    /Content-Type: application\/json/,
  ],
  ["bad JSON", () => api.put(tenant, '{\n  "name": "a",\n}', AS_JSON), 400, "malformed", /line 3, column 1/],
  [
    "a key given twice",
    () => api.put(tenant, '{"name": "a",\n"name": "b"}', AS_JSON),
    422,
    "invalid",
    /line 2.*"name" is given twice/,
  ],
  ["bad YAML", () => api.put(tenant, "name: a\nvariables:\n\tb: 1"), 422, "invalid", /line 3.*spaces/],
  [
    "several YAML documents",
    () => api.put(tenant, "name: a\n---\nname: b"),
    422,
    "invalid",
    /line 3.*one YAML document/,
  ],
  ["UTF-16 with no mark", () => api.put(tenant, Buffer.from("name: a", "utf16le")), 400, "malformed", /UTF-8/],
  ["Latin-1", () => api.put(tenant, Buffer.from("name: Müller", "latin1")), 400, "malformed", /UTF-8/],
  ["an empty PUT", () => api.put(tenant, "", AS_JSON), 422, "invalid", /empty/],
  ["a body of null", () => api.put(tenant, "null", AS_JSON), 422, "invalid", /Expected a map/],
  ["a list as a patch", () => api.patch(tenant, []), 422, "invalid", /Expected a map/],
  [
    "a prototype's key",
    () => api.patch(tenant, '{"variables": {"__proto__": 1}}', AS_JSON),
    422,
    "invalid",
    /reserved/,
  ],
  ["a NUL in a name", () => api.put(tenant, { name: "a\0" }), 422, "invalid", /U\+0000/],
  ["a limit out of range", () => api.get("/tenants?limit=5000"), 422, "invalid", /query, \/limit.*1000/],
  ["a made-up cursor", () => api.get("/tokens?cursor=abc"), 422, "invalid", /nextCursor/],
])("%s gets a problem that names the cause", async (_case, call, status, code, detail) => {
  const answer = await call();
  expect(answer.headers.get("content-type")).toMatch(/^application\/problem\+json/);
  expect(answer).toMatchObject({
    status,
    body: { status, code, title: expect.any(String), detail: expect.stringMatching(detail) },
  });
});

test.each(["!hunter2", "!a!hunter2", "*hunter2", "|hunter2", ">hunter2", '"\\Uhunter2xx"', '"a" hunter2', "]hunter2"])(
  "the YAML password %s is not quoted back",
  async (password) => {
    const { status, text } = await api.put(tenant, `password: ${password}\n`, { "content-type": "application/yaml" });
    expect([status, text]).toEqual([422, expect.not.stringContaining("hunter")]);
  },
);

test("a route without a login reads only a little JSON", async () => {
  expect((await api.post("/session", "token: a", { "content-type": "application/yaml" })).status).toBe(415);
  expect((await api.request("DELETE", "/session", "{}".padEnd(20_000), AS_JSON)).status).toBe(413);
});

test("bad JSON is not quoted back, since it may hold a secret", async () => {
  expect((await api.put(tenant, '{"password": hunter2}', AS_JSON)).text).not.toContain("hunter2");
});

test.each([
  ["JSON", '\uFEFF{\r\n"name": "Müller"}\r\n', "application/json; charset=utf-8"],
  ["YAML", "\uFEFF---\r\nname: Müller\r\n", "text/yaml"],
])("%s with a byte order mark and CRLF reads like a clean file", async (_format, text, type) => {
  expect((await api.put(tenant, text, { "content-type": type })).body.name).toBe("Müller");
});

test("an empty POST counts as {}", async () => {
  for (const answer of [await api.post("/tenants"), await api.post("/tenants", "", AS_JSON)]) {
    expect(answer.body.errors).toEqual([{ pointer: "/slug", detail: "This is required." }]);
  }
});

test("health needs no login", async () => {
  for (const path of ["/healthz", "/readyz"]) expect(await (await fetch(url + path)).json()).toEqual({ status: "ok" });
});

test("answers carry security headers and a request id", async () => {
  const { headers } = await api.get(tenant, { "x-request-id": "deploy-7" });
  expect(Object.fromEntries(headers)).toMatchObject({
    "x-request-id": "deploy-7",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "content-security-policy": expect.stringMatching(/^default-src 'self';.*frame-ancestors 'none'/),
  });
  expect(headers.has("access-control-allow-origin")).toBe(false);
});

test("the OpenAPI document names each operation once, and has every schema that it refers to", async () => {
  const { body, text } = await http(url).get("/openapi.json");
  const names = Object.values(body.paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId));
  expect(body.openapi).toBe("3.1.0");
  expect(names).toContain("putManifest");
  expect(new Set(names).size).toBe(names.length);
  for (const [, name] of text.matchAll(/"#\/components\/schemas\/([^"]+)"/g))
    expect(body.components.schemas).toHaveProperty([name]);
});

test("the client keeps integers exact, follows pages and throws problems", async () => {
  const client = createClient({ baseUrl: `${url}/`, token });
  const params = { path: { slug } };
  const saved = await dataOf(client.PUT("/tenants/{slug}", { params, body: { variables: { n: 2n ** 63n - 1n } } }));
  expect(saved.variables).toEqual({ n: 2n ** 63n - 1n });

  await ok(api.put(`${tenant}-2`, {}));
  const tenants = await allItems((cursor) =>
    client.GET("/tenants", { params: { query: { search: slug, limit: 1, cursor } } }),
  );
  expect(tenants.map((item) => item.slug)).toEqual([slug, `${slug}-2`]);

  const error = await client.PUT("/tenants/{slug}", { params, body: { nme: "a" } }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ status: 422, problem: { errors: [{ pointer: "/nme" }] } });
});
