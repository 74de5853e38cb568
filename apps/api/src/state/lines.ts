// The lines of places in long documents, which `resolve` and `plan` leave out. They are found on another thread.
import { type Blocker, type Documents, type ManifestSource, sourceOf, withLine } from "@headgate/shared";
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

export async function withLines(documents: Documents, blockers: Blocker[]): Promise<Blocker[]> {
  const lacking = blockers.filter(({ code, pointer, line }) => code === "invalid" && pointer && !line);
  const lined = new Map<Blocker, Blocker>();
  for (const document of new Set(lacking.map((blocker) => blocker.document))) {
    const own = lacking.filter((blocker) => blocker.document === document);
    const lines = await linesOf(
      documents,
      document ?? "",
      own.map(({ pointer = "" }) => pointer),
    );
    for (const blocker of own) {
      const line = lines?.get(blocker.pointer ?? "");
      if (line) lined.set(blocker, withLine(blocker, line));
    }
  }
  return blockers.map((blocker) => lined.get(blocker) ?? blocker);
}
