import { settingsSchema, tenantSchema } from "@headgate/shared";
import { expect, test } from "vitest";
import { resolved } from "../src/state/resolved.ts";

const source = (description) => ({
  body: { variables: { tier: "free" }, resources: [{ kind: "stream", name: "A", config: { description } }] },
  yaml: null,
});
const documentsOf = (slug, description, tenant = {}, more = {}) => ({
  slug,
  tenant: tenantSchema.parse({ name: slug.toUpperCase(), blueprints: ["main"], ...tenant }),
  settings: settingsSchema.parse({}),
  manifests: new Map(),
  blueprints: new Map([["main", source(description)]]),
  ...more,
});
const definitionOf = (documents) => resolved(documents).desired.get("stream/A").definition;

test("tenants whose documents say the same share their definitions, and keep their own documents", () => {
  const [one, other] = [documentsOf("one", "${vars.tier}"), documentsOf("other", "${vars.tier}")];
  expect(definitionOf(other)).toBe(definitionOf(one));
  expect([resolved(one).documents.slug, resolved(other).documents.slug]).toEqual(["one", "other"]);
});

test.each([
  ["slug", (slug) => documentsOf(slug, "${tenant.slug}")],
  ["name", (slug) => documentsOf(slug, "${tenant['name'].lowerAscii()}")],
  ["variable", (slug) => documentsOf(slug, "${vars.tier}", { variables: { tier: slug } })],
  ["override", (slug) => documentsOf(slug, "", { overrides: { "stream/A": { config: { description: slug } } } })],
  ["manifest", (slug) => documentsOf(slug, "", {}, { manifests: new Map([["own", source(slug)]]) })],
  [
    "settings",
    (slug) => documentsOf(slug, "${vars.tier}", {}, { settings: settingsSchema.parse({ variables: { tier: slug } }) }),
  ],
])("a tenant never gets what another's %s gave", (_name, make) => {
  expect(["one", "other"].map((slug) => definitionOf(make(slug)).named.description)).toEqual(["one", "other"]);
});
