import { type Blocker, MAX_ISSUES } from "../contract/index.ts";
import { type ManifestSource, type Report, readManifestYaml, type YamlDocument } from "../documents/index.ts";
import { quote } from "../values/index.ts";
import type { Documents, Site } from "./desired.ts";
import { sourceOf } from "./scope.ts";

/** Cache. Key: the document's object. Each of its faults would otherwise parse it. */
const parsed = new WeakMap<ManifestSource, YamlDocument | undefined>();

/** A longer text would hold up the thread, so whoever wants its lines finds them on another. */
const LONGEST_PARSED = 32 * 1024;

/** The YAML line of a site in a short document. The text is only parsed again when something needs a line. */
export function lineOf(documents: Documents, { document, pointer }: Site): number | undefined {
  const source = sourceOf(documents, document);
  if (!source?.yaml || source.yaml.length > LONGEST_PARSED) return undefined;
  if (!parsed.has(source)) parsed.set(source, readManifestYaml(source.yaml).document);
  return parsed.get(source)?.lineOf(pointer);
}

/** An `invalid` blocker that names its document, line and instance. */
export function invalidAt(documents: Documents, site: Site, detail: string, address?: string): Blocker {
  const line = lineOf(documents, site);
  const where = [
    site.document,
    line ? `line ${line}` : site.pointer,
    site.key !== undefined && `instance ${quote(site.key)}`,
  ];
  return { code: "invalid", address, ...site, line, detail: `${where.filter(Boolean).join(", ")}: ${detail}` };
}

/** What may name a place in a document. */
export type Placed = Pick<Blocker, "detail" | "document" | "pointer" | "line">;

/** Gives what came from `invalidAt` the line that it lacked. */
export function withLine<T extends Placed>(placed: T, line: number): T {
  const { document, pointer, detail } = placed;
  return { ...placed, line, detail: detail.replace(`${document}, ${pointer}`, `${document}, line ${line}`) };
}

/** Collects the errors of one `resolve`. */
export class Faults {
  readonly errors: Blocker[] = [];
  /** Also counts those past the listed ones, so that a caller can tell whether a part had any. */
  count = 0;
  /** The resource that is being read. */
  address: string | undefined;
  readonly #perDocument = new Map<string, number>();

  constructor(private readonly documents: Documents) {}

  add(site: Site, detail: string): void {
    this.count++;
    const listed = this.#perDocument.get(site.document) ?? 0;
    this.#perDocument.set(site.document, listed + 1);
    if (listed < MAX_ISSUES) this.errors.push(invalidAt(this.documents, site, detail, this.address));
  }

  in(document: string): Report {
    return (pointer, detail, key) => this.add({ document, pointer, key }, detail);
  }
}
