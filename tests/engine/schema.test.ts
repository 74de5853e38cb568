// The JSON Schema for editors must take what Headgate takes, and catch the slips that one value shows.
import { readFileSync } from "node:fs";
import { checkManifest, readManifestYaml } from "@headgate/shared";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { BLUEPRINTS, TENANTS } from "../../apps/api/src/features/sample/documents.ts";
import { http, ok, sharedHeadgate } from "../support/headgate.ts";
import { CASES } from "./cases/index.ts";
import { consumer, kv, S } from "./support/define.ts";
import { readDoc, yamlBlocks } from "./support/docs.ts";

const schema = JSON.parse(readFileSync(new URL("../../manifest.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const asJson = (value) =>
  JSON.parse(JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? Number(item) : item)));
const faultsOf = (manifest) => (validate(asJson(manifest)) ? [] : validate.errors);
const manifestsIn = (page) => yamlBlocks(readDoc(page)).filter((text) => /^resources:/m.test(text));

test("the server gives the same schema, without a login", async () => {
  expect(await ok(http(sharedHeadgate().url).get("/manifest.schema.json"))).toEqual(schema);
});

test.for(
  Object.entries({
    "the recipes": manifestsIn("recipes.md"),
    "the manual": manifestsIn("manifests.md"),
    "the sample": [
      ...Object.values(BLUEPRINTS),
      ...TENANTS.flatMap(({ manifests, waiting }) => [manifests, waiting.manifests ?? {}].flatMap(Object.values)),
    ],
  }),
)("it takes the manifests of %s", ([_name, texts]) => {
  expect(texts.length).toBeGreaterThan(3);
  for (const text of texts) {
    const { value } = readManifestYaml(text).document;
    expect([...checkManifest(value), ...faultsOf(value)], text).toEqual([]);
  }
});

test("it takes every manifest of the convergence cases", () => {
  const server = { clustered: true, since: () => true };
  const manifests = Object.values(CASES)
    .flat()
    .flatMap(({ steps }) => (typeof steps === "function" ? steps(server) : steps))
    .flatMap(({ resources, blockers }) => (resources && !blockers ? { resources } : []));
  expect(manifests.length).toBeGreaterThan(100);
  for (const manifest of manifests) expect(faultsOf(manifest), JSON.stringify(asJson(manifest))).toEqual([]);
});

test("it takes its own address, and what the command fills in", () => {
  const named = { $schema: "./manifest.schema.json", resources: [] };
  expect([...checkManifest(named), ...faultsOf(named)]).toEqual([]);
  expect(faultsOf({ resources: [S({ num_replicas: { $env: "REPLICAS", default: 1 } })] })).toEqual([]);
});

test.for(
  Object.entries({
    "/kind": { kind: "topic", name: "A" },
    "/protect": S({}, { protect: "yes" }),
    "/config": S({ max_mesages: 1 }),
    "/config/max_age": S({ max_age: "1x" }),
    "/config/max_bytes": S({ max_bytes: "10G" }),
    "/config/retention": S({ retention: "forever" }),
    "/config/subjects": S({ subjects: "s.>" }),
    "/config/sources/0": S({ sources: [{ filter_subject: "a" }] }),
    "/config/ttl": kv("b", { ttl: 3600 }),
    "/config/history": kv("b", { history: 65 }),
    "/ignore/0": consumer("S.c", {}, { ignore: ["max_age"] }),
    "": { kind: "consumer", name: "c" },
  }),
)("it refuses what Headgate refuses at /resources/0%s", ([pointer, resource]) => {
  const manifest = { resources: [resource] };
  expect(checkManifest(manifest)).not.toEqual([]);
  expect(faultsOf(manifest).map(({ instancePath }) => instancePath)).toContain(`/resources/0${pointer}`);
});
