// Calls every route in the OpenAPI document as every kind of caller, for their own tenant and for another.

import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Headgate, http, ok, sharedHeadgate, startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { newToken, newUser } from "../support/people.ts";

const ROLES = ["viewer", "planner", "operator", "admin"];

/** The least role for each route; the first match counts. `owner` is an admin for all tenants. */
const NEEDS: [RegExp, string][] = [
  [/^GET \/(openapi\.json|\w+\.schema\.json|session\/methods|sso\/(start|callback))$/, "public"],
  [/^(POST|DELETE) \/session$|^POST \/invitations\/(check|accept)$/, "public"],
  [/^GET \/sessions?$|^DELETE \/sessions\/{id}$|^POST \/session\/password$/, "viewer"],
  [/^\w+ \/(tokens|users)(\/{id})?$|^POST \/users\/{id}\/invitation$/, "owner"],
  [/^GET \/(settings|blueprints(\/{name})?|tenants|audit(\/export|\/{id})?|fleet\/status)$/, "viewer"],
  [/^GET \/tenants\/{slug}\/resources\/.*\/(messages(\/{seq})?|stuck-message)$/, "operator"],
  [/^GET \/(tenants\/{slug}|plans\/{id}|runs\/{id})(\/.*)?$/, "viewer"],
  [/^POST \/tenants\/{slug}\/(plans|import|drift)$|^POST \/fleet\/(reach|plans)$/, "planner"],
  [/^(PUT|PATCH) \/tenants\/{slug}$|^(PUT|PATCH|DELETE) \/tenants\/{slug}\/manifests\/{name}$/, "operator"],
  [/^POST \/(tenants\/{slug}\/apply|plans\/{id}\/(apply|approve)|runs\/{id}\/cancel)$/, "operator"],
  [/^(PUT|PATCH|DELETE) \/tenants\/{slug}\/connections\/{name}$|^POST \/snapshots\/{id}\/restore$/, "admin"],
  [/^GET \/snapshots\/{id}$/, "viewer"],
  [/^POST \/tenants\/{slug}\/snapshots$/, "operator"],
  [/^DELETE \/snapshots\/{id}$/, "admin"],
  [/^\w+ \/snapshots\/{id}\/(archive|backup\.json)$|^POST \/tenants\/{slug}\/snapshots\/uploads$/, "admin"],
  [/^GET \/(fleet|installation)\/backups$/, "viewer"],
  [/^POST \/tenants\/{slug}\/backups$/, "operator"],
  [/^POST \/fleet\/backups$/, "owner"],
  // A check of the saved profile only reads. One of an unsaved profile needs an admin, which its own tests show.
  [/^POST \/tenants\/{slug}\/connections\/{name}\/check$/, "viewer"],
  [/^(PUT|PATCH|DELETE) \/(settings|blueprints\/{name})$|^POST \/tenants$|^DELETE \/tenants\/{slug}$/, "owner"],
  [/^GET \/(fleet\/plans|rollouts)(\/{id}(\/approver|\/tenants|\/progress)?)?$/, "viewer"],
  [/^GET \/.*\/revisions$/, "viewer"],
  [/^GET \/fleet\/versions$/, "viewer"],
  [/^GET \/fleet\/(health|usage)$/, "viewer"],
  [/^(POST|DELETE) \/tenants\/{slug}\/health\/silences$/, "operator"],
  [/^GET \/(policies(\/{name})?|fleet\/compliance)$/, "viewer"],
  [/^POST \/fleet\/compliance$/, "planner"],
  [/^(PUT|PATCH|DELETE) \/policies\/{name}$/, "owner"],
  [/^POST \/fleet\/versions\/move-back$/, "owner"],
  [/^POST \/(fleet\/)?plans\/{id}\/(again|migrate)$/, "planner"],
  [/^POST \/tenants\/{slug}\/move$/, "planner"],
  [/^POST \/fleet\/(versions\/finish|plans\/{id}\/cancel)$/, "planner"],
  [/^POST \/fleet\/plans\/{id}\/approve$/, "operator"],
  [/^POST \/(fleet\/plans\/{id}\/apply|rollouts\/{id}\/(cancel|move-back))$/, "owner"],
  [/^GET \/folder\/origins$/, "viewer"],
  [/^POST \/folder\/export$/, "viewer of all"],
  [/^POST \/folder\/parts$/, "planner of all"],
  [/^\w+ \/operators(\/.*)?$/, "owner"],
  [/^(POST|DELETE) \/tenants\/{slug}\/credentials(\/{id})?$/, "admin"],
  [/^\w+ \/webhooks(\/.*)?$/, "owner"],
  [/^GET \/(metrics|installation)$/, "viewer"],
  [/^GET \/deleted-tenants\/snapshots$|^POST \/(snapshots\/{id}\/assign|installation\/take-over)$/, "owner"],
];

/** Collections whose `{id}` belongs to no tenant. Any other needs an entry in `makeTenant`. */
const WITHOUT_TENANT = /^\/(tokens|users|sessions|audit|webhooks)\//;

const { paths } = await ok(sharedHeadgate().api.get("/openapi.json"));
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => ({ method: method.toUpperCase(), path })),
);

const [nats, underOperator] = [await startNats(), await startOperator()];
let headgate: Headgate;
const callers = [];
const tenants = {};
const credentials = {};
let operator: string;

/** Gives the id of one of each thing that the tenant can own, by collection. */
async function makeTenant(slug) {
  const { api } = headgate;
  await ok(api.put(`/tenants/${slug}`, { blueprints: ["default"] }));
  await ok(
    api.put(`/tenants/${slug}/manifests/default`, {
      resources: [
        { kind: "stream", name: "default" },
        { kind: "consumer", stream: "default", name: "reader" },
      ],
    }),
  );
  const { profile, js } = await nats.account();
  await ok(api.put(`/tenants/${slug}/connections/default`, profile));
  // By an author of its own, since nobody approves their own plan.
  const author = await newToken(headgate, { role: "planner" });
  const plan = await ok(author.api.post(`/tenants/${slug}/plans`));
  const run = await ok(api.post(`/plans/${plan.id}/apply`));
  await js.publish("default");
  const snapshot = await ok(api.post(`/tenants/${slug}/snapshots`, { address: "stream/default" }));
  const fleetPlan = await ok(author.api.post("/fleet/plans", { where: `tenant.slug == "${slug}"` }));
  const rollout = await ok(api.post(`/fleet/plans/${fleetPlan.id}/apply`));
  await ok(api.put(`/tenants/${slug}/connections/own`, { operator }));
  const resources = ["account", "user"].map((kind) => ({ kind, name: "app", connection: "own" }));
  await ok(api.post(`/tenants/${slug}/apply`, { draft: { manifests: { access: { resources } } } }));
  credentials[slug] = (await ok(api.post(`/tenants/${slug}/credentials`, { user: "app" }))).id;
  return { snapshots: snapshot.id, plans: plan.id, runs: run.id, "fleet/plans": fleetPlan.id, rollouts: rollout.id };
}

beforeAll(async () => {
  headgate = await startHeadgate();
  await ok(headgate.api.put("/blueprints/default", {}));
  operator = await underOperator.register(headgate.api);
  for (const slug of ["own", "stranger"]) tenants[slug] = await makeTenant(slug);
  for (const role of ROLES) {
    for (const scope of [["own"], null]) {
      const { api } = await newToken(headgate, { role, tenants: scope });
      callers.push({ name: `${role} token for ${scope ?? "all"}`, role, scope, api });
    }
  }
  const { api } = await newUser(headgate, { role: "planner", tenants: ["own"] });
  callers.push({ name: "planner's session for own", role: "planner", scope: ["own"], api });
});
afterAll(() => Promise.all([headgate.kill(), nats.close(), underOperator.close()]));

const needOf = ({ method, path }) => NEEDS.find(([pattern]) => pattern.test(`${method} ${path}`))?.[1];
const ofTenant = (path) => path.includes("{slug}") || (path.includes("{id}") && !WITHOUT_TENANT.test(path));

const BODIES = { "/plans/{id}/migrate": { address: "stream/NONE" }, "/tenants/{slug}/move": { to: "nowhere" } };

/** A write carries an ETag that nothing has, so one that is let through changes nothing. */
function call(api, { method, path }, slug) {
  const owned = { ...tenants[slug], "tenants/{slug}/credentials": credentials[slug] };
  const id = ofTenant(path) ? owned[path.slice(1).split("/{id}")[0]] : randomUUID();
  if (path.includes("{id}") && !id) throw new Error(`makeTenant() makes nothing for ${path}.`);
  const address = path
    .replace("{slug}", slug)
    .replace("{kind}/{name}/stuck-message", "consumer/default.reader/stuck-message")
    .replace("{kind}", "stream")
    .replace("{name}", "default")
    .replace("{seq}", "1")
    .replace("{id}", id);
  const body = method === "GET" || method === "DELETE" ? undefined : (BODIES[path] ?? {});
  return api.request(method, address, body, { "if-match": '"none"' });
}

/** What the caller may be told. Where both the role and the tenant are wrong, neither refusal gives anything away. */
function expected({ role, scope }, route, slug) {
  const need = needOf(route);
  const [least, ofAll] = need.replace("owner", "admin of all").split(" of ");
  const enough = ROLES.indexOf(role) >= ROLES.indexOf(least) && !(ofAll && scope);
  if (scope && !scope.includes(slug))
    return enough || route.path.includes("{slug}") ? ["hidden"] : ["hidden", "forbidden"];
  return enough ? ["allowed"] : ["forbidden"];
}

function outcome({ status, body }, { path }) {
  if (status === 401 || status >= 500) return `status ${status}`;
  if (status === 403 && body.code === "forbidden") return "forbidden";
  return status === 404 && ofTenant(path) ? "hidden" : "allowed";
}

test("every route has an expectation", () => {
  expect(routes.length).toBeGreaterThan(40);
  expect(routes.filter((route) => !needOf(route))).toEqual([]);
});

test("only the public routes answer without a login", async () => {
  for (const route of routes) {
    const { status } = await call(http(headgate.url), route, "own");
    expect.soft(status === 401, `${route.method} ${route.path}`).toBe(needOf(route) !== "public");
  }
});

test.each(routes.filter((route) => needOf(route) !== "public"))(
  "$method $path takes the right roles, and shows nothing of another tenant",
  async (route) => {
    for (const slug of ofTenant(route.path) ? ["own", "stranger"] : ["own"]) {
      const answers = await Promise.all(callers.map(({ api }) => call(api, route, slug)));
      for (const [index, answer] of answers.entries()) {
        const caller = callers[index];
        const label = `On ${slug} as ${caller.name}: ${answer.text.slice(0, 200)}`;
        expect.soft(expected(caller, route, slug), label).toContain(outcome(answer, route));
        if (caller.scope && slug === "own") {
          for (const secret of ["stranger", credentials.stranger, ...Object.values(tenants.stranger)])
            expect.soft(answer.text, label).not.toContain(secret);
        }
      }
    }
  },
);

test("an admin's token for some manifests may read and plan, and gets 403 for whatever is not its own", async () => {
  const { api } = await newToken(headgate, { role: "admin", manifests: ["shop-*"] });
  // These depend on what is asked of them, which tests/access/manifests.test.ts tries.
  const judged =
    /^(PUT|PATCH) \/tenants\/{slug}$|^POST \/(tenants\/{slug}\/(apply|snapshots)|plans\/{id}\/(apply|approve))$/;
  for (const route of routes.filter((each) => needOf(each) !== "public")) {
    const name = `${route.method} ${route.path}`;
    // A silence depends on its address, which tests/health/findings.full.test.ts tries.
    if (judged.test(name) || /^(POST|DELETE) .*\/silences$/.test(name)) continue;
    const answer = await call(api, route, "own");
    const reads = ["viewer", "planner"].includes(needOf(route));
    expect.soft(outcome(answer, route), `${name}: ${answer.text.slice(0, 200)}`).toBe(reads ? "allowed" : "forbidden");
  }
});

test("a hidden tenant, plan or run reads like one that does not exist", async () => {
  const { api } = callers.find(({ role, scope }) => role === "admin" && scope);
  const absent = randomUUID();
  for (const [collection, id] of Object.entries({ tenants: "stranger", ...tenants.stranger })) {
    const hidden = await api.get(`/${collection}/${id}`);
    expect(hidden.text.replaceAll(id, absent)).toBe((await headgate.api.get(`/${collection}/${absent}`)).text);
  }
});

test("a tenant's admin cannot revoke another tenant's credential through their own", async () => {
  const { api } = callers.find(({ role, scope }) => role === "admin" && scope);
  expect((await api.delete(`/tenants/own/credentials/${credentials.stranger}`)).status).toBe(404);
});

test("an operator changes only a tenant's variables and labels, and creates none", async () => {
  const { api } = callers.find(({ role, scope }) => role === "operator" && !scope);
  const tenant = await ok(api.get("/tenants/own"));
  expect((await api.put("/tenants/own", { ...tenant, variables: { a: 1 }, defaultLabels: { b: "c" } })).status).toBe(
    200,
  );
  const guarded = {
    name: "Mine",
    defaultProtect: false,
    defaultConnection: "other",
    blueprints: [],
    overrides: { "stream/A": { protect: false } },
    requireApproval: "all",
    autoRepair: true,
  };
  for (const [key, value] of Object.entries(guarded)) {
    expect(await api.patch("/tenants/own", { [key]: value })).toMatchObject({
      status: 403,
      text: expect.stringContaining(key),
    });
  }
  expect((await api.put("/tenants/new", {})).status).toBe(403);
});

test("a token's manifests narrow what it changes, and it cannot grant its way out", async () => {
  const { api } = await newToken(headgate, { role: "admin", manifests: ["shop-*"] });
  expect((await api.put("/tenants/own/manifests/shop-eu", {})).status).toBe(201);
  expect((await api.get("/tenants/own/manifests/default")).status).toBe(200);
  for (const method of ["PUT", "PATCH", "DELETE"]) {
    expect((await api.request(method, "/tenants/own/manifests/default", {})).status).toBe(403);
  }
  expect((await api.post("/tokens", { name: "wider", role: "operator" })).status).toBe(403);
  expect((await api.post("/users", { email: "wider@example.com", role: "operator" })).status).toBe(403);
});

test("an admin for all tenants replaces, patches and resets the settings", async () => {
  const { api } = callers.find(({ role, scope }) => role === "admin" && !scope);
  await ok(api.put("/settings", "defaultLabels: {team: core}"));
  await ok(api.patch("/settings", { defaultProtect: true }));
  expect(await ok(api.get("/settings"))).toEqual({
    defaultLabels: { team: "core" },
    variables: {},
    defaultProtect: true,
  });
  await ok(api.delete("/settings"));
  expect(await ok(api.get("/settings"))).toEqual({ defaultLabels: {}, variables: {} });
});

test("not even that admin deletes a tenant that still manages something", async () => {
  const { status, body } = await headgate.api.delete("/tenants/stranger");
  expect([status, body.code, body.detail]).toEqual([409, "in-use", expect.stringContaining("4 resources")]);
});
