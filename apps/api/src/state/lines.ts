// The lines of places in long documents, which `resolve` and `plan` leave out. They are found on another thread.
import { type Documents, type ManifestSource, type Placed, sourceOf, withLine } from "@headgate/shared";
import { runYamlTask } from "../http/index.ts";

/** Cache. Key: the document's object and the pointer. Each tenant of a blueprint would otherwise parse its YAML. */
const found = new WeakMap<ManifestSource, Map<string, number | undefined>>();

export async function linesOf(documents: Documents, document: string, pointers: string[]) {
  const source = sourceOf(documents, document);
  if (!source?.yaml) return undefined;
  const lines = found.get(source) ?? new Map<string, number | undefined>();
  found.set(source, lines);
  const unknown = pointers.filter((pointer) => !lines.has(pointer));
  const read = unknown.length > 0 ? await runYamlTask("manifestLines", source.yaml, unknown) : [];
  for (const [index, pointer] of unknown.entries()) lines.set(pointer, read[index]);
  return lines;
}

/** For faults and broken rules. */
export async function withLines<T extends Placed & { code?: string; rule?: string }>(
  documents: Documents,
  notices: T[],
): Promise<T[]> {
  const lacking = notices.filter(({ code, rule, pointer, line }) => (code === "invalid" || rule) && pointer && !line);
  if (lacking.length === 0) return notices;
  const lined = new Map<T, T>();
  for (const document of new Set(lacking.map((notice) => notice.document))) {
    const own = lacking.filter((notice) => notice.document === document);
    const lines = await linesOf(
      documents,
      document ?? "",
      own.map(({ pointer = "" }) => pointer),
    );
    for (const notice of own) {
      const line = lines?.get(notice.pointer ?? "");
      if (line) lined.set(notice, withLine(notice, line));
    }
  }
  return notices.map((notice) => lined.get(notice) ?? notice);
}
