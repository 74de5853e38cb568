import { type Issue, MAX_ISSUES, MAX_RESOURCES, type Manifest } from "../contract/index.ts";
import { describe } from "../fields/index.ts";
import { isBucket } from "../kinds/index.ts";
import { childPointer, equal, formatCount, isObject, type Json, type JsonObject, quote } from "../values/index.ts";
import { addressIn, readBacking, readHeading, readInstances, readKind, readKindConfig } from "./definition.ts";
import { MANIFEST_KEYS } from "./keys.ts";
import { otherFile } from "./other-files.ts";
import { Reader } from "./reader.ts";
import { type Checked, checked, checkStructure, crowdedParts } from "./shape.ts";
import { readYaml, type YamlDocument } from "./yaml.ts";

/** A manifest or blueprint, with the text that it was typed as. */
export interface ManifestSource {
  body: Manifest;
  yaml: string | null;
}

/** Reads a manifest or blueprint from JSON data or from YAML text, with every fault at once. */
export function parseManifest(input: Json): Checked<ManifestSource> {
  if (typeof input !== "string") return checked({ body: input as Manifest, yaml: null }, checkManifest(input));
  const { document, issues } = readManifestYaml(input);
  if (document) {
    issues.push(...checkManifest(document.value).map((issue) => ({ ...issue, line: document.lineOf(issue.pointer) })));
  } else if (issues.length === 0) {
    // An empty file is what a failed template step leaves, and would read as "delete everything".
    issues.push({ pointer: "", line: 1, detail: 'The document is empty. To define nothing, write "resources: []".' });
  }
  // Another tool's file goes wrong at its top level, in many ways that do not help.
  const other = issues.some(({ pointer }) => pointer.lastIndexOf("/") <= 0) && otherFile(input, "manifest");
  if (other) return { ok: false, issues: [{ pointer: "", ...other }] };
  issues.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return checked({ body: document?.value as Manifest, yaml: input }, issues);
}

/** Several YAML documents in one text are one manifest: their resources follow each other. */
export function readManifestYaml(text: string): { document: YamlDocument | undefined; issues: Issue[] } {
  const { documents, issues } = readYaml(text);
  if (documents.length < 2) return { document: documents[0], issues };

  const merged = new Map<string, Json>();
  const resources: Json[] = [];
  const origins = new Map<string, (rest: string) => number>();
  for (const { value, lineOf } of documents) {
    const fault = (pointer: string, detail: string) => issues.push({ pointer, line: lineOf(pointer), detail });
    if (!isObject(value)) fault("", `A manifest is a map with "resources", but found ${describe(value)}.`);
    for (const [key, part] of Object.entries(isObject(value) ? value : {})) {
      const pointer = childPointer("", key);
      const earlier = merged.get(key);
      if (key === "resources" && Array.isArray(part)) {
        for (const [index, resource] of part.entries()) {
          origins.set(`/resources/${resources.length}`, (rest) => lineOf(`/resources/${index}${rest}`));
          resources.push(resource);
        }
      } else if (key === "resources") fault(pointer, `Expected a list of resources, but found ${describe(part)}.`);
      else if (isObject(earlier) && isObject(part)) {
        for (const [name, item] of Object.entries(part)) {
          const at = childPointer(pointer, name);
          if (Object.hasOwn(earlier, name) && !equal(earlier[name], item)) {
            fault(at, `${key}.${name} has another value in an earlier document. Keep one.`);
          }
          origins.set(at, (rest) => lineOf(at + rest));
        }
        merged.set(key, { ...earlier, ...part });
      } else if (earlier === undefined || earlier === null) {
        merged.set(key, part);
        origins.set(pointer, (rest) => lineOf(pointer + rest));
      } else if (key !== "description" && part !== null && !equal(earlier, part)) {
        fault(pointer, `${quote(key)} has another value in an earlier document. Keep one.`);
      }
    }
  }
  const lineOf = (pointer: string) => {
    const prefixes = [3, 2].map((depth) => pointer.split("/").slice(0, depth).join("/"));
    const prefix = prefixes.find((candidate) => origins.has(candidate)) ?? "";
    return origins.get(prefix)?.(pointer.slice(prefix.length)) ?? 1;
  };
  if (documents.some(({ value }) => isObject(value) && "resources" in value)) merged.set("resources", resources);
  return { document: { value: Object.fromEntries(merged), lineOf }, issues };
}

/** Everything that can be known about a manifest without a tenant's variables or a server. */
export function checkManifest(value: Json): Issue[] {
  if (!isObject(value))
    return [{ pointer: "", detail: `A manifest is a map with "resources", but found ${describe(value)}.` }];
  if (Array.isArray(value.resources) && value.resources.length > MAX_RESOURCES) {
    return [{ pointer: "/resources", detail: tooManyResources(value.resources.length) }];
  }
  const issues = checkStructure(value);
  if (issues.length === 0) issues.push(...crowdedParts(value));
  if (issues.length > 0) return issues;

  const reader = new Reader((pointer, detail) => issues.push({ pointer, detail }));
  reader.keys(value, Object.keys(MANIFEST_KEYS), "");
  reader.map(value.variables, "/variables");
  reader.labels(reader.map(value.defaultLabels, "/defaultLabels"), "/defaultLabels");
  for (const key of ["$schema", "description"]) {
    if (typeof (value[key] ?? "") !== "string") reader.report(`/${key}`, `A ${key} is text.`);
  }
  if (value.resources === undefined) return issues;
  if (!Array.isArray(value.resources)) {
    const detail = `Expected a list of resources, but found ${describe(value.resources)}. For none, write [].`;
    return [...issues, { pointer: "/resources", detail }];
  }

  const defined = new Map<string, number>();
  for (const [index, resource] of value.resources.entries()) {
    if (issues.length >= MAX_ISSUES) break;
    const pointer = `/resources/${index}`;
    const kind = readKind(resource, pointer, reader);
    if (!kind) continue;
    const written = resource as JsonObject;
    readInstances(written, pointer, reader);
    const address = addressIn(readHeading(kind, written, pointer, reader));
    readKindConfig(kind, written.config, `${pointer}/config`, reader);
    if (isBucket(kind)) readBacking(kind, written.backingStream, `${pointer}/backingStream`, reader);

    if (address === undefined || "when" in written || "forEach" in written) continue;
    const first = defined.get(address);
    if (first === undefined) defined.set(address, index);
    else
      reader.report(`${pointer}/name`, `${address} is already defined at /resources/${first}. Rename or remove one.`);
  }
  return issues;
}

export function tooManyResources(count: number): string {
  return `A tenant can have ${formatCount(MAX_RESOURCES)} resources, and this makes at least ${formatCount(count)}. Split them among tenants.`;
}
