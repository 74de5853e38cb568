// Reads the files that are one map each. Manifests, blueprints and policies have readers of their own.
import {
  type ConnectionInput,
  connectionInputSchema,
  type Issue,
  SECRET_NAMES,
  type SecretName,
  type Settings,
  type Tenant,
} from "../contract/index.ts";
import { type Checked, checked, checkWith, parseSettings, parseTenant, readYaml } from "../documents/index.ts";
import { isObject, type Json, type JsonObject, mergePatch } from "../values/index.ts";

/** Line ends and the last line break differ between checkouts of one commit. */
export const plainText = (text: string) =>
  `${text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd()}\n`;

function readMap<T>(text: string, parse: (value: JsonObject) => Checked<T>): Checked<T> {
  const { documents, issues } = readYaml(text);
  const [first, second] = documents;
  if (second) issues.push({ pointer: "", line: second.lineOf(""), detail: "A second document starts here. Keep one." });
  if (issues.length === 0 && !isObject(first?.value))
    issues.push({ pointer: "", line: 1, detail: "Expected a map of keys and values. For one with none, write {}." });
  if (!first || issues.length > 0) return { ok: false, issues };
  const { $schema: _, ...value } = first.value as JsonObject;
  const read = parse(value);
  return read.ok ? read : checked(null as T, withLines(read.issues, first.lineOf));
}

const withLines = (issues: Issue[], lineOf: (pointer: string) => number | undefined) =>
  issues.map((issue) => ({ line: lineOf(issue.pointer), ...issue }));

/** Adds the lines of a text to faults that were found in its value. */
export function locateIn(text: string, issues: Issue[]): Issue[] {
  const [document] = readYaml(text).documents;
  return withLines(issues, (pointer) => document?.lineOf(pointer));
}

/** Drafts of these are merge patches, which cannot hold a variable that is null. */
function withoutNullVariables<T extends Settings | Tenant>(read: Checked<T>): Checked<T> {
  return read.ok ? checked({ ...read.value, variables: mergePatch({}, read.value.variables) }, []) : read;
}

export const readSettingsFile = (text: string) => readMap(text, (value) => withoutNullVariables(parseSettings(value)));

export const readTenantFile = (text: string) => readMap(text, (value) => withoutNullVariables(parseTenant(value)));

export const isSecretAt = (path: readonly string[]) => SECRET_NAMES.includes(path.join(".") as SecretName);

/** The profile without its secrets, which the file names and never holds. */
export function readConnectionFile(text: string): Checked<ConnectionInput> {
  return readMap(text, (written) => {
    const value = structuredClone(written);
    const issues: Issue[] = [];
    for (const name of SECRET_NAMES) {
      const [part = "", key = ""] = name.split(".");
      const holder = value[part];
      if (!isObject(holder) || !(key in holder)) continue;
      if (!isVariable(holder[key])) {
        const detail = `A secret does not belong in a repository. Write ${key}: { $env: NAME }, or leave it out to keep the stored one.`;
        issues.push({ pointer: `/${part}/${key}`, detail });
      }
      delete holder[key];
    }
    const read = checkWith(connectionInputSchema, value);
    if (!read.ok || issues.length > 0) return { ok: false, issues: [...issues, ...(read.ok ? [] : read.issues)] };
    // The file is the whole profile, so what it leaves out goes.
    const { servers, auth = { type: "none" } } = read.value;
    return checked({ ...read.value, servers: servers?.length ? servers : null, auth }, []);
  });
}

const isVariable = (value: Json | undefined) =>
  isObject(value) && typeof value.$env === "string" && Object.keys(value).length === 1;

/** The variable that each secret of a connection's file names, with its line. */
export function secretVariablesIn(text: string): { secret: SecretName; variable: string; line?: number }[] {
  const [document] = text.includes("$env") ? readYaml(text).documents : [];
  return SECRET_NAMES.flatMap((secret) => {
    const [part = "", key = ""] = secret.split(".");
    const holder = isObject(document?.value) ? document.value[part] : undefined;
    const written = isObject(holder) ? holder[key] : undefined;
    return isVariable(written)
      ? { secret, variable: String((written as JsonObject).$env), line: document?.lineOf(`/${part}/${key}`) }
      : [];
  });
}
