// The YAML parser and the schemas take longer to load than the rest of the command, so this is imported on demand.
import {
  otherFile,
  parseManifest,
  readManifestYaml,
  readYaml,
  type YamlDocument,
  yamlSource,
} from "@headgate/shared/documents";
import { isObject, type Json, type JsonObject, quote } from "@headgate/shared/values";
import { type Fault, invalid, usage } from "../failure.ts";
import { fillEnvironment } from "./environment.ts";
import { filesAt, readText, shownName } from "./files.ts";
import type { Origin } from "./origins.ts";

export interface ManifestText extends Origin {
  text: string;
}

export interface DocumentFile extends Origin {
  value: JsonObject;
}

export async function readFilled(path: string): Promise<string> {
  return fillEnvironment(await readText(path), shownName(path));
}

/** A file as typed, or a folder's files as the documents of one text. */
export async function readManifest(path: string): Promise<ManifestText> {
  const starts: { file: string; linesBefore: number }[] = [];
  let text = "";
  for (const file of await filesAt(path)) {
    const part = yamlSource(await readFilled(file));
    // What a failed template step leaves would otherwise read as "delete what this file defined".
    if (part.split("\n").every((line) => /^(---|\.\.\.)?\s*(#.*)?$/.test(line.trim()))) {
      throw invalid([
        { file: shownName(file), line: 1, detail: 'It is empty. To define nothing, write "resources: []".' },
      ]);
    }
    if (text) text += `${text.endsWith("\n") ? "" : "\n"}${/^%/m.test(part) ? "..." : "---"}\n`;
    starts.push({ file: shownName(file), linesBefore: text.split("\n").length - 1 });
    text += part;
  }
  let parsed: ReturnType<typeof readManifestYaml> | undefined;
  const lineOf = (pointer: string) => {
    parsed ??= readManifestYaml(text);
    return parsed.document?.lineOf(pointer);
  };
  return {
    text,
    locate({ pointer, line = pointer ? lineOf(pointer) : undefined }) {
      const start = starts.findLast(({ linesBefore }) => line !== undefined && linesBefore < line);
      return start && line ? { file: start.file, line: line - start.linesBefore } : { file: shownName(path) };
    },
  };
}

/** Without a server. */
export function checkManifest({ text, locate }: ManifestText): { resources: number; faults: Fault[] } {
  const read = parseManifest(text);
  if (read.ok) return { resources: read.value.body.resources?.length ?? 0, faults: [] };
  return { resources: 0, faults: read.issues.map((issue) => ({ ...issue, ...locate(issue) })) };
}

/** No tenant, settings or profile has these. */
const FOREIGN_KEYS = ["resources", "apiVersion", "url", "config"];

/** A tenant, the settings or a connection profile. */
export async function readDocument(path: string): Promise<DocumentFile> {
  const file = shownName(path);
  const text = await readFilled(path);
  const { documents, issues } = readYaml(text);
  const isOurs = ({ value }: YamlDocument) => isObject(value) && !FOREIGN_KEYS.some((key) => key in value);
  const other = !documents.every(isOurs) && otherFile(text);
  if (other) throw invalid([{ file, ...other }]);
  if (issues.length > 0) throw invalid(issues.map((issue) => ({ ...issue, file })));
  const [document, second] = documents;
  if (second) throw invalid([{ file, line: second.lineOf(""), detail: "A second document starts here. Keep one." }]);
  if (!document || !isObject(document.value)) {
    throw invalid([{ file, line: 1, detail: "Expected a map of keys and values. For one with none, write {}." }]);
  }
  return { value: document.value, locate: ({ pointer = "" }) => ({ file, line: document.lineOf(pointer) }) };
}

/** The value of a `--var`: YAML if it looks like a list, a map, quoted text, a number, true, false or null; else text. */
export function readValue(key: string, text: string): Json {
  if (!/^(\s*[[{"']|(-?[\d.]+|true|false|null)$)/.test(text)) return text;
  const { documents, issues } = readYaml(text);
  if (issues[0]) throw usage(`--var ${quote(key)}: ${issues[0].detail}`);
  return documents[0]?.value ?? null;
}
