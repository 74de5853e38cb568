import fc from "fast-check";
import { expect, test } from "vitest";
import { CST, Lexer, parseDocument, stringify } from "yaml";
import { YamlScan, yamlLimitIssue } from "../src/http/yaml-limits.ts";

const list = (count) => `[${Array(count).fill('{"kind": "stream", "config": {}}')}]`;
const block = (count, item) => Array(count).fill(item).join("\n");

test.each([
  ["JSON", (count) => `{"variables": {}, "resources": ${list(count)}}`],
  ["a flow list", (count) => `variables: {}\nresources:\n  ${list(count)}\n`],
  ["a block", (count) => `\uFEFF---\nresources:\n${block(count, "  - kind: kv\n    ignore:\n    - ttl")}`],
  ["a block that is not indented", (count) => `resources: # all\r\n${block(count, "- {kind: kv, config: {}}\r")}`],
])("too many resources in %s are found before parsing", (_name, text) => {
  expect(yamlLimitIssue(text(20_000))).toBeUndefined();
  expect(yamlLimitIssue(text(20_001))?.detail).toContain("20,000 resources");
});

test.each([(items) => `variables: {resources: ${items}}`, (items) => `variables:\n  resources: ${items}`])(
  "a variable of that name holds no resources",
  (text) => expect(yamlLimitIssue(text(list(20_001)))).toBeUndefined(),
);

test.each([
  ["quotes", (text) => `a: "\\"${text}"\nb: 'it''s ${text}'`],
  ["a block of text", (text) => `- a: |\n\n    ${text}\n    ${text}\n  b: c`],
  ["a text after one that begins with a colon", (text) => `a: [:"b]\nc: "${text}"`],
  ["a comment", (text) => `# ${text}\na: b # ${text}`],
  ["a plain text", (text) => `a: b ${text}\n  ${text}`],
])("brackets and commas in %s are no structure", (_name, around) => {
  expect(yamlLimitIssue(around("[,".repeat(1_100_000)))).toBeUndefined();
});

test("a long key is looked at once, however many colons follow it", () => {
  expect(yamlLimitIssue(`{resources${" ".repeat(2e6)}x${": ".repeat(2e6)}`)).toBeUndefined();
});

test("nesting by indentation is found with its line", () => {
  const nested = (depth) => Array.from({ length: depth }, (_, level) => `${" ".repeat(level)}a:`).join("\n");
  expect(yamlLimitIssue(nested(64))).toBeUndefined();
  expect(yamlLimitIssue(nested(70))).toMatchObject({ line: 65, detail: expect.stringContaining("64 levels") });
});

test("the scan counts the values that the library's lexer does, in every style", () => {
  const pieces = ["a", " ", "\n", "- ", ": ", ",", "[", "}", " #", "'", '"', "\\", "|", "&", "---"];
  const text = fc.string({ unit: fc.constantFrom(...pieces) });
  const key = text.filter((each) => !each.includes("\n"));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, text, fc.integer(), fc.array(tie("value")), fc.dictionary(key, tie("value"))),
  }));
  const style = fc.record({
    collectionStyle: fc.constantFrom("any", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"),
    defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(20, 80),
  });
  const check = (given, options) => {
    const yaml = stringify({ given }, { ...options, minContentWidth: 0 });
    fc.pre(parseDocument(yaml).errors.length === 0);
    let [depth, expected, inText] = [0, 0, false];
    for (const token of new Lexer().lex(yaml)) {
      const type = inText ? "text" : CST.tokenType(token);
      inText = type === "scalar";
      if (type === "flow-map-start" || type === "flow-seq-start") depth++;
      else if (type === "flow-map-end" || type === "flow-seq-end") depth--;
      else if (type === "seq-item-ind" || type === "comma" || (type === "map-value-ind" && depth === 0)) expected++;
    }
    const scan = new YamlScan(yaml);
    while (scan.next());
    expect(scan.values, yaml).toBe(expected);
  };
  fc.assert(fc.property(value, style, check), { seed: 1, numRuns: 300 });
});
