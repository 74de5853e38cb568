import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, onTestFinished, test } from "vitest";
import { breakingChanges } from "../../scripts/breaking-changes.ts";
import { ok, sharedHeadgate, startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";

const served = await ok(sharedHeadgate().api.get("/openapi.json"));
const kept = JSON.parse(readFileSync(new URL("../../docs/openapi.json", import.meta.url), "utf8"));
const operations = Object.entries(served.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
);
const bodyOf = (operation) => operation.requestBody?.content["application/json"];

const ajv = addFormats(new Ajv({ strict: false })).addSchema({ components: served.components }, "api");
function faultsIn(value, schema) {
  const validate = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/components', '"api#/components')));
  return validate(value) ? "" : ajv.errorsText(validate.errors);
}

test("the document is valid OpenAPI 3.1, and each tag is described", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(served))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(operations.flatMap(({ tags }) => tags))).toEqual(new Set(served.tags.map(({ name }) => name)));
});

test("every body has an example, and every example fits its schema", () => {
  for (const operation of operations.filter(bodyOf)) {
    const { example, schema } = bodyOf(operation);
    expect(faultsIn(example, schema), operation.operationId).toBe("");
  }
  const shown = Object.entries(served.components.schemas).filter(([, { examples }]) => examples);
  expect(shown.map(([name]) => name)).toEqual(expect.arrayContaining(["Plan", "Run", "Problem"]));
  for (const [name, schema] of shown) expect(faultsIn(schema.examples[0], schema), name).toBe("");
});

test("the examples work, and each answer is what the document says", async () => {
  const [headgate, nats, operator] = await Promise.all([startHeadgate(), startNats({ accounts: 1 }), startOperator()]);
  onTestFinished(() => Promise.all([headgate.stop(), nats.close(), operator.close()]));
  const { profile, jsm } = await nats.account();

  async function call(operationId, parameters = {}, changes = {}) {
    const operation = operations.find((each) => each.operationId === operationId);
    const values = { slug: "acme", name: "default", ...parameters };
    const path = operation.path.replace(/\{(\w+)\}/g, (_, key) => values[key]);
    const example = bodyOf(operation)?.example;
    const { status, headers, text } = await headgate.api.request(
      operation.method,
      path,
      example && { ...example, ...changes },
    );
    const schema = operation.responses[status]?.content[headers.get("content-type").split(";")[0]]?.schema;
    expect(schema, `${operationId}: ${status} ${text}`).toBeDefined();
    expect(faultsIn(JSON.parse(text), schema), operationId).toBe("");
    return JSON.parse(text);
  }

  for (const name of [
    "putSettings",
    "createTenant",
    "putTenant",
    "patchTenant",
    "putBlueprint",
    "patchBlueprint",
    "putPolicy",
    "patchPolicy",
    "createToken",
  ])
    await call(name);
  await call("patchUser", await call("inviteUser"));
  await call("putWebhook", {}, { enabled: false });
  await call("patchWebhook");
  await call("putConnection", {}, profile);
  expect(await call("checkConnection")).toMatchObject({ ok: true });
  const plan = await call("createPlan");
  const run = await call("applyPlan", { id: plan.id });
  expect(run.status).toBe("succeeded");
  for (const name of ["putManifest", "patchManifest", "getManifest"]) await call(name, { name: "orders" });
  for (const name of ["planAndApply", "importResources", "previewReach", "tryPolicies"]) await call(name);
  await jsm.streams.update("ORDERS", { max_age: 0 });
  await call("resolveDrift");
  const snapshot = await call("takeSnapshot");
  const restore = await call("restoreSnapshot", { id: snapshot.id });
  expect(await call("applyPlan", { id: restore.id })).toMatchObject({ status: 409 });
  const fleetPlan = await call("createFleetPlan");
  const rollout = await call("applyFleetPlan", { id: fleetPlan.id });
  await call("patchConnection");
  await call("patchSettings");
  await call("putOperator", {}, operator.document);
  await call("patchOperator", {}, { signingKey: operator.document.signingKey });
  expect(await call("checkOperator")).toMatchObject({ ok: true });
  await operator.addAccount("customer-one");
  const [{ tenant: slug }] = (await call("adoptAccounts")).items;
  await ok(headgate.api.put(`/tenants/${slug}/manifests/users`, { resources: [{ kind: "user", name: "app" }] }));
  await ok(headgate.api.post(`/tenants/${slug}/apply`));
  for (const name of ["issueCredential", "listCredentials", "listTenantAccounts"]) await call(name, { slug });

  for (const [name, { id }] of Object.entries({
    getPlan: plan,
    getRun: run,
    getSnapshot: snapshot,
    getFleetPlan: fleetPlan,
    getRollout: rollout,
  }))
    await call(name, { id });
  await ok(headgate.api.put("/tenants/acme/connections/default", profile));
  for (const name of ["getResource", "getResourceHistory", "getResourceMessages"])
    await call(name, { kind: "stream", name: "ORDERS" });
  const reads = operations.filter(
    ({ method, path, responses }) =>
      method === "GET" && !/\{id\}|\{kind\}|manifests\//.test(path) && responses[200]?.content["application/json"],
  );
  for (const { operationId } of reads) await call(operationId);
});

test("nothing in docs/openapi.json has been removed or narrowed", () => {
  expect(breakingChanges(kept, served)).toEqual([]);
});

const token = ({ paths }) => bodyOf(paths["/tokens"].post).schema;
const tokenList = ({ paths }) => paths["/tokens"].get;
const run = ({ components }) => components.schemas.Run;

test.each([
  ["a route", (api) => delete api.paths["/tokens"].post, "POST /tokens is gone"],
  ["a field of a request", (api) => delete token(api).properties.expiresIn, "body.expiresIn is gone"],
  ["a field of an answer", (api) => delete api.components.schemas.RunStep.properties.error, ".steps[].error is gone"],
  ["a parameter", (api) => tokenList(api).parameters.shift(), "limit is gone"],
  ["a choice", (api) => token(api).properties.role.enum.pop(), 'role can no longer be "admin"'],
  ["a bound", (api) => tokenList(api).parameters[0].schema.maximum--, "limit has a stricter maximum"],
  ["an optional field", (api) => token(api).required.push("tenants"), "tenants is now required"],
  ["a type", (api) => Object.assign(token(api).properties, { tenants: { type: "array" } }), "can no longer be null"],
  ["a promised field", (api) => run(api).required.shift(), "id can now be absent"],
  ["a promised type", (api) => Object.assign(run(api).properties.id, { type: ["string", "null"] }), "can now be null"],
  ["a role's reach", (api) => Object.assign(api.paths["/tenants"].get, { "x-access": "admin" }), "needs a higher role"],
])("that check notices the loss of %s", (_, change, message) => {
  const changed = structuredClone(served);
  change(changed);
  expect(breakingChanges(served, changed)).toContainEqual(expect.stringContaining(message));
});

test("that check lets the API grow", () => {
  const grown = structuredClone(served);
  grown.paths["/new"] = { get: tokenList(grown) };
  token(grown).properties.note = { type: "string" };
  token(grown).properties.role.enum.push("auditor");
  tokenList(grown).parameters[0].schema.maximum++;
  run(grown).properties.note = { type: "string" };
  run(grown).required.push("note");
  expect(breakingChanges(served, grown)).toEqual([]);
});
