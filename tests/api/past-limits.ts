// Bodies that are past a limit. The tests check what is said of them, and the benchmark how soon.
import type { Http } from "../support/http.ts";

const times = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index));

export function streamsYaml(count: number): string {
  return `resources:\n${times(count, (n) => `  - kind: stream\n    name: S${n}\n`).join("")}`;
}

const aliases = (name: string, count: number) => `[${times(count, () => `*${name}`)}]`;

const keys = (count: number) => times(count, (n) => `k${n}`);
const loops = (depth: number): string => (depth === 0 ? "true" : `vars.keys.all(k${depth}, ${loops(depth - 1)})`);
const eachKey = (item: unknown) => ({ forEach: "${vars.keys}", item });

/** A small draft that grows only when a plan expands it. */
function expanding(name: string, detail: RegExp, keyCount: number, resources: () => object[]) {
  const manifest = () => ({ variables: { keys: keys(keyCount) }, resources: resources() });
  const body = () => JSON.stringify({ draft: { manifests: { shop: manifest() } } });
  return { name, type: "json", status: 422, detail, body, planned: true };
}

/** Saves it as a manifest of the tenant `acme`, or plans it. */
export function send(api: Http, { type, planned }: { type: string; planned?: boolean }, body: string | Buffer) {
  const headers = { "content-type": `application/${type}` };
  return planned
    ? api.post("/tenants/acme/plans", body, headers)
    : api.put("/tenants/acme/manifests/shop", body, headers);
}

export const PAST_LIMITS = [
  expanding("a forEach that makes 1,000,000 resources", /20,000 resources/, 1000, () =>
    keys(1000).map((key) => ({ kind: "stream", forEach: "${vars.keys}", name: `${key}_\${each.key}` })),
  ),
  expanding("a forEach that leaves out 100,000,000 resources", /limit of/, 10_000, () =>
    keys(10_000).map((name) => ({ kind: "stream", forEach: "${vars.keys}", name, when: false })),
  ),
  expanding("a list that expands to 1,000,000,000 items", /limit of/, 1000, () => [
    { kind: "stream", name: "A", config: { subjects: [eachKey(eachKey(eachKey("a.${each.key}")))] } },
  ]),
  expanding("a forEach that repeats 10,000 subjects 10,000 times", /limit of/, 10_000, () => [
    { kind: "stream", forEach: "${vars.keys}", name: "${each.key}", config: { subjects: keys(10_000) } },
  ]),
  expanding("an expression of 10^12 turns", /100,000 steps/, 1000, () => [
    { kind: "stream", name: "A", when: `\${${loops(4)}}` },
  ]),
  expanding("10,000 expressions of 10,000 turns", /3,000,000 steps/, 100, () =>
    keys(100).map((key) => ({
      kind: "stream",
      forEach: "${vars.keys}",
      name: `${key}_\${each.key}`,
      when: `\${${loops(2)}}`,
    })),
  ),
  { name: "a body of 11 MiB", type: "yaml", status: 413, detail: /10MiB/, body: () => "#".repeat(11 * 2 ** 20) },
  {
    name: "JSON 5,000,000 deep",
    type: "json",
    status: 422,
    detail: /64 levels/,
    body: () => "[".repeat(5e6) + "]".repeat(5e6),
  },
  { name: "YAML 2,000,000 deep", type: "yaml", status: 422, detail: /64 levels/, body: () => "{a: ".repeat(2e6) },
  {
    name: "YAML indented 100 deep",
    type: "yaml",
    status: 422,
    detail: /64 levels/,
    body: () => times(100, (n) => `${" ".repeat(n)}variables:`).join("\n"),
  },
  {
    name: "aliases of aliases",
    type: "yaml",
    status: 422,
    detail: /Aliases expand/,
    body: () =>
      `variables:\n  a0: &a0 x\n${times(12, (n) => `  a${n + 1}: &a${n + 1} ${aliases(`a${n}`, 9)}\n`).join("")}`,
  },
  {
    name: "aliases of a long text",
    type: "yaml",
    status: 422,
    detail: /Aliases expand/,
    body: () => `variables:\n  a: &a ${"x".repeat(20_000)}\n  b: &b ${aliases("a", 500)}\n  c: ${aliases("b", 500)}\n`,
  },
  {
    name: "100,000 resources in YAML",
    type: "yaml",
    status: 422,
    detail: /20,000 resources/,
    body: () => streamsYaml(100_000),
  },
  {
    name: "100,000 resources in JSON",
    type: "json",
    status: 422,
    detail: /20,000 resources/,
    body: () => `{"resources": [${times(100_000, (n) => `{"kind": "stream", "name": "S${n}"}`)}]}`,
  },
  {
    name: "JSON with 3,000,000 values",
    type: "json",
    status: 422,
    detail: /1,000,000 values/,
    body: () => `[${"{},".repeat(3e6)}{}]`,
  },
  {
    name: "YAML with 3,000,000 values",
    type: "yaml",
    status: 422,
    detail: /1,000,000 values/,
    body: () => `[${"0,".repeat(3e6)}0]`,
  },
  {
    name: "JSON with 500,000 keys",
    type: "json",
    status: 422,
    detail: /50,000 keys/,
    body: () => `{${times(5e5, (n) => `"k${n}":0`)}}`,
  },
];
