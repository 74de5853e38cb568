import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { addTenant } from "../support/tenant.ts";
import { expandingTo, labels, text } from "./large-drafts.ts";

const { api } = sharedHeadgate();
const nats = await startNats({ accounts: 5 });
const { path } = await addTenant(api, nats);
afterAll(() => nats.close());

const variables = { long: text(4000) };

test.each([
  ["a default label of 4 kB", expandingTo(19_000, { defaultLabels: labels(1, 4000) })],
  ["a default label of 100 kB", expandingTo(19_000, { defaultLabels: labels(1, 100_000) })],
  ["many empty default labels", expandingTo(19_000, { defaultLabels: labels(1000, 0) })],
  ["a label from a variable", expandingTo(5000, { variables }, { labels: { own: "${vars.long}" } })],
  ["a field from a variable", expandingTo(5000, { variables }, { config: { description: "${vars.long}" } })],
  ["a variable that protect keeps", expandingTo(5000, { variables }, { protect: "${has(vars.long)}" })],
])("a short draft that %s expands past the limit is refused, naming it", async (_name, request) => {
  const { status, body } = await api.post(`${path}/plans`, request);
  expect([status, body.detail]).toEqual([
    422,
    expect.stringMatching(/^manifest\/main, \/resources\/0: .*limit of 16MiB/),
  ]);
});

test("one plan deletes no more than 16 MiB of manifests, and the same in parts", async () => {
  const { path } = await addTenant(api, nats);
  const bulk = { variables: { bulk: "x".repeat(6_000_000) } };
  for (const name of ["a", "b", "c"]) await ok(api.put(`${path}/manifests/${name}`, bulk));
  const { status, body } = await api.post(`${path}/plans`, { mode: "forget" });
  expect([status, body.detail]).toEqual([422, expect.stringContaining("limit of 16MiB. Plan for fewer")]);
  await ok(api.post(`${path}/apply`, { mode: "forget", scope: { manifests: ["a", "b"] } }));
  await ok(api.post(`${path}/apply`, { mode: "forget" }));
  expect((await ok(api.get(`${path}/manifests`))).items).toEqual([]);
});

test("a large plan is stored, read and applied whole, and so are its records", async () => {
  const { path, jsm } = await addTenant(api, nats);
  const defaultLabels = labels(1, 100_000);
  const plan = await ok(api.post(`${path}/plans`, expandingTo(30, { defaultLabels })));
  expect((await ok(api.get(`/plans/${plan.id}`))).changes).toEqual(plan.changes);
  await ok(api.post(`/plans/${plan.id}/apply`));
  expect((await jsm.streams.info("S11")).config.metadata).toMatchObject(defaultLabels);
  const next = await Promise.all([1, 2, 3].map(() => ok(api.post(`${path}/plans`))));
  expect(next).toMatchObject(Array(3).fill({ status: "empty", summary: { unchanged: 30 } }));
  expect((await ok(api.get(`${path}/plans?limit=10`))).items.at(-1)).toMatchObject({ id: plan.id, status: "applied" });
});

test("long manifests in JSON are checked, printed as YAML and loaded like short ones", async () => {
  const { path } = await addTenant(api, nats);
  const long = (name, description) => ({
    variables: { bulk: text(1_500_000), most: 2n ** 62n },
    resources: [{ kind: "stream", name, config: { description, max_msgs: "${vars.most}" } }],
  });
  const { status, body } = await api.put(`${path}/manifests/a`, long("A", "${nope}"));
  expect([status, body.errors]).toMatchObject([422, [{ pointer: "/resources/0/config/description" }]]);
  for (const name of ["a", "b"]) await ok(api.put(`${path}/manifests/${name}`, long(name, "${tenant.slug}")));
  const printed = await api.get(`${path}/manifests/a`, { accept: "application/yaml" });
  expect(printed.text).toContain(`most: ${2n ** 62n}`);
  const planned = async () => (await ok(api.post(`${path}/plans`))).changes.map(({ address }) => address);
  expect(await planned()).toEqual(["stream/a", "stream/b"]);
  await ok(api.put(`${path}/manifests/b`, long("c", "")));
  expect(await planned()).toEqual(["stream/a", "stream/c"]);
});

test("a long manifest's errors and resources have their lines", async () => {
  const streams = ["{ kind: stream, name: A }", '{ kind: stream, name: B, labels: { a: "${vars.absent}" } }'];
  await ok(api.put(`${path}/manifests/long`, `# ${text(40_000)}\nresources:\n- ${streams.join("\n- ")}\n`));
  const blockers = [{ line: 4, detail: expect.stringMatching(/^manifest\/long, line 4: /) }];
  expect(await ok(api.post(`${path}/plans`))).toMatchObject({ blockers });
  expect(await ok(api.get(`${path}/resources`))).toMatchObject({ blockers });
  expect((await ok(api.get(`${path}/resources/stream/A`))).definedAt.line).toBe(3);
});
