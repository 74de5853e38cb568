import { expect, test } from "vitest";
import { yamlLimitIssue } from "../src/http/limits.ts";

const list = (count) => `[${Array(count).fill('{"kind": "stream", "config": {}}')}]`;

test.each([
  ["JSON", (items) => `{"variables": {}, "resources": ${items}}`],
  ["a flow list", (items) => `variables: {}\nresources:\n  ${items}\n`],
])("too many resources in %s are found before parsing", (_name, text) => {
  expect(yamlLimitIssue(text(list(20_000)))).toBeUndefined();
  expect(yamlLimitIssue(text(list(20_001)))?.detail).toContain("20,000 resources");
});

test.each([(items) => `variables: {resources: ${items}}`, (items) => `variables:\n  resources: ${items}`])(
  "a variable of that name holds no resources",
  (text) => expect(yamlLimitIssue(text(list(20_001)))).toBeUndefined(),
);
