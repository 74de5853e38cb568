// Bodies that are past a limit. The tests check what is said of them, and the benchmark how soon.
const times = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index));

export function streamsYaml(count: number): string {
  return `resources:\n${times(count, (n) => `  - kind: stream\n    name: S${n}\n`).join("")}`;
}

const aliases = (name: string, count: number) => `[${times(count, () => `*${name}`)}]`;

export const PAST_LIMITS = [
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
