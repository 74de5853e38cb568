import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { checkManifest, keptProtection } from "../src/index.ts";
import { holds, labels, one, resolved, resources, shuffled, some } from "./support/tenants.ts";

const main = (list, more = {}) => ({ manifests: { main: { resources: list, ...more } } });
const stream = (name, more = {}) => ({ kind: "stream", name, ...more });
const definitions = ({ desired, errors }) => {
  expect(errors).toEqual([]);
  return Object.fromEntries([...desired].map(([address, { definition }]) => [address, definition]));
};
const keys = fc.uniqueArray(one("eu", "us", "ap", "007", "constructor"));
const unset = (value) => value === undefined;

test("neither the order of the resources nor YAML for JSON changes a definition", () =>
  holds(
    resources.chain((list) => fc.tuple(fc.constant(list), shuffled(list))),
    ([list, reordered]) => {
      const yaml = stringify({ resources: reordered });
      expect(definitions(resolved({ manifests: { main: yaml } }))).toEqual(definitions(resolved(main(list))));
    },
  ));

test("forEach and when give what writing each instance out would, in any order", () =>
  holds(keys, keys, keys, (regions, skipped, tags) => {
    const computed = stream("R_${each.key}", {
      forEach: "${vars.regions}",
      when: "${!(each.key in vars.skipped)}",
      config: { subjects: ["${each.key}", { forEach: "${vars.tags}", item: "${each.parent.key}.${each.value}" }] },
    });
    const byHand = regions
      .filter((region) => !skipped.includes(region))
      .map((region) =>
        stream(`R_${region}`, { config: { subjects: [region, ...tags.map((tag) => `${region}.${tag}`)] } }),
      );
    const variables = { regions: regions.toReversed(), skipped, tags: tags.toReversed() };
    expect(definitions(resolved(main([computed], { variables })))).toEqual(definitions(resolved(main(byHand))));
  }));

test("each label comes from the strongest layer that names it, on every kind", () => {
  const kinds = one(
    ["stream/S", stream("S")],
    ["consumer/S.c", { kind: "consumer", stream: "S", name: "c" }],
    ["kv/b", { kind: "kv", name: "b" }],
    ["object-store/b", { kind: "object-store", name: "b" }],
  );
  const five = fc.tuple(labels, labels, labels, labels, labels);
  holds(kinds, one("manifest", "blueprint"), five, ([address, heading], home, layers) => {
    const [settings, document, tenant, own, override] = layers;
    const { desired } = resolved({
      settings: { defaultLabels: settings },
      [`${home}s`]: { main: { defaultLabels: document, resources: [{ ...heading, labels: own }] } },
      tenant: { defaultLabels: tenant, overrides: { [address]: { labels: override } } },
    });
    const origins = ["settings", home, "tenant", "resource", "override"];
    for (const key of ["team", "tier"]) {
      const strongest = layers.findLastIndex((layer) => key in layer);
      const value = layers[strongest]?.[key] || undefined;
      expect(desired.get(address).labelling.effective[key]).toEqual(value && { value, origin: origins[strongest] });
      expect(desired.get(address).definition.labels[key]).toBe(value);
    }
  });
});

test("a variable comes from the strongest layer that a document sees, and a missing one is an error", () =>
  holds(fc.subarray(["blueprint", "settings", "manifest", "tenant"]), (given) => {
    const of = (layer) => ({ variables: given.includes(layer) ? { from: layer } : {} });
    const showing = (name) => ({ ...of(name), resources: [stream(name, { labels: { from: "${vars.from}" } })] });
    const { desired, unresolved } = resolved({
      settings: of("settings"),
      tenant: of("tenant"),
      blueprints: { main: showing("blueprint") },
      manifests: { main: showing("manifest") },
    });
    for (const [own, other] of [
      ["blueprint", "manifest"],
      ["manifest", "blueprint"],
    ]) {
      const strongest = given.findLast((layer) => layer !== other);
      expect(desired.get(`stream/${own}`)?.definition.labels.from).toBe(strongest);
      expect(unresolved.has(`stream/${own}`)).toBe(unset(strongest));
    }
  }));

test("the first protection that is set decides, and its record says the same once the definition is gone", () => {
  const rule = one(undefined, true, false);
  holds(fc.tuple(rule, rule, rule, rule), fc.boolean(), (rules, computed) => {
    const [override, own, byTenant, bySettings] = rules;
    const given = (key, value) => (unset(value) ? {} : { [key]: value });
    const around = {
      settings: given("defaultProtect", bySettings),
      tenant: { ...given("defaultProtect", byTenant), overrides: { "stream/S": given("protect", override) } },
    };
    const protect = computed && !unset(own) ? "${vars.wanted == each.key}" : own;
    const written = stream("${each.key}", { forEach: ["S"], ...given("protect", protect) });
    const variables = { wanted: own ? "S" : "T" };
    const { protection, definition } = resolved({ ...around, ...main([written], { variables }) }).desired.get(
      "stream/S",
    );

    const first = rules.findIndex((each) => !unset(each));
    const verdict = {
      protected: rules[first] ?? false,
      by: ["override", "definition", "tenant", "settings"][first] ?? null,
    };
    expect(protection).toMatchObject(verdict);
    expect(keptProtection(resolved(around), definition)).toMatchObject(verdict);
  });
});

test("select gives exactly the other streams that match, on the same connection", () => {
  const names = fc.uniqueArray(fc.string({ unit: one("A", "B", "é"), minLength: 1, maxLength: 3 }), { maxLength: 8 });
  const streams = names.chain((list) =>
    fc.tuple(...list.map((name) => some({ labels, connection: one("far") }).map((more) => stream(name, more)))),
  );
  const glob = fc.string({ unit: one("A", "B", "é", "*", "*", "?"), minLength: 1, maxLength: 3 });
  holds(streams, some({ name: glob, labels }), (list, select) => {
    const pattern = new RegExp(`^${(select.name ?? "*").replaceAll("?", ".").replaceAll("*", ".*")}$`);
    const hasLabels = (own = {}) =>
      Object.entries(select.labels ?? {}).every(([key, value]) => (own[key] ?? false) === value);
    const expected = list.filter(
      ({ name, labels, connection }) => pattern.test(name) && hasLabels(labels) && !connection,
    );
    const all = [...list, { kind: "kv", name: "A" }, stream("ALL", { config: { sources: [{ select }] } })];
    const found = definitions(resolved(main(all)))["stream/ALL"].named.sources ?? [];
    expect(found.map(({ name }) => name)).toEqual(expected.map(({ name }) => name).sort());
  });
});

function pointersIn(value, pointer) {
  const inner = typeof value === "object" ? Object.entries(value) : [];
  return [pointer, ...inner.flatMap(([key, item]) => pointersIn(item, `${pointer}/${key}`))];
}

/** A manifest with one of its values, at any depth, given over to `value`. */
const spoiled = (value) =>
  fc.tuple(resources, fc.nat(), value).map(([list, pick, replacement]) => {
    const manifest = structuredClone({ resources: [stream("FIRST"), ...list] });
    const pointers = pointersIn(manifest.resources, "/resources").slice(1);
    const pointer = pointers[pick % pointers.length];
    const path = pointer.split("/").slice(1);
    path.slice(0, -1).reduce((parent, key) => parent[key], manifest)[path.at(-1)] = replacement;
    return { manifest, pointer };
  });

test("a missing variable in any place is refused, or is an error on its line", () =>
  holds(spoiled(one("${vars.missing}")), ({ manifest, pointer }) => {
    const refusals = checkManifest(manifest).map((issue) => issue.pointer);
    if (refusals.length > 0) return void expect(refusals).toContain(pointer);
    const yaml = stringify(manifest, { aliasDuplicateObjects: false });
    const line = yaml.split("\n").findIndex((text) => text.includes("vars.missing")) + 1;
    expect(resolved({ manifests: { main: yaml } }).errors).toContainEqual(
      expect.objectContaining({ document: "manifest/main", pointer, line }),
    );
  }));

test("any value in any place, typed or computed, is refused, reported, or loses no resource", () =>
  holds(spoiled(one("${vars.any}", undefined)), fc.jsonValue({ maxDepth: 2 }), ({ manifest, pointer }, any) => {
    const given = JSON.parse(
      JSON.stringify({ ...manifest, variables: { any } }, (_key, item) => (unset(item) ? any : item)),
    );
    if (checkManifest(given).length > 0) return;
    const { desired, errors } = resolved({ manifests: { main: given } });
    const sources = [...desired.values()].flatMap(({ definition }) => definition.joined ?? []);
    if (errors.length === 0) expect(desired.size + sources.length, pointer).toBe(given.resources.length);
  }));
