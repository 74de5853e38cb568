import {
  type Checked,
  type DocumentChange,
  type DocumentName,
  documentChange,
  equal,
  type Issue,
  type Json,
  locatedAt,
  locateIn,
  type Orphan,
  pathOf,
  plainText,
} from "@headgate/shared";
import type { Given, Memory } from "../../documents/folder/index.ts";
import type { File } from "./read.ts";

type Source<Body> = { body: Body; yaml: string | null };

/** Gathers what holding a folder's files against the stored documents shows. */
export class Comparison {
  readonly changes: DocumentChange[] = [];
  readonly orphans: Orphan[] = [];
  /** Files that are as their documents, and that the memory does not have in this form. */
  readonly unchanged: Given[] = [];

  constructor(
    private readonly memory: Memory,
    readonly prunes: boolean,
    readonly issues: Issue[],
  ) {}

  refuse({ path, text }: File<unknown>, issues: Issue[]): undefined {
    const located = issues.every(({ line }) => line) ? issues : locateIn(text, issues);
    this.issues.push(...located.map((issue) => ({ ...issue, document: path })));
  }

  same({ path, text }: File<unknown>, value: unknown, tenantId?: string): undefined {
    if (!this.memory.hasApplied(path, text)) this.unchanged.push({ path, tenantId, text, value: value as Json });
  }

  async change(named: DocumentName, stored: unknown, wanted: unknown): Promise<DocumentChange> {
    const given = await this.memory.valueAt(pathOf(named));
    const change = documentChange(named, { stored: stored as Json, wanted: wanted as Json, given: given as Json });
    this.changes.push(change);
    return change;
  }

  /** For a stored document with no file. Gives its change if it is to go. */
  async orphan(named: DocumentName, stored: unknown): Promise<DocumentChange | undefined> {
    if (this.prunes) return this.change(named, stored, undefined);
    this.orphans.push(locatedAt(named));
    return undefined;
  }

  /** For a document that keeps its text. Gives the file's, unless that is faulty or as it is stored. */
  async source<Body>(
    file: File,
    stored: Source<Body> | undefined,
    read: (text: string) => Checked<Source<Body>> | Promise<Checked<Source<Body>>>,
    tenantId?: string,
  ): Promise<(Source<Body> & { change: DocumentChange }) | undefined> {
    const hasText = stored?.yaml && (stored.yaml === file.text || plainText(stored.yaml) === file.text);
    if (hasText) return this.same(file, stored.body, tenantId);
    // One that was stored as JSON has no text of its own, but the memory has the file that was last found equal to it.
    const isKnown = stored?.yaml === null && this.memory.hasApplied(file.path, file.text);
    if (isKnown && equal(await this.memory.valueAt(file.path), stored.body)) return undefined;
    const wanted = await read(file.text);
    if (!wanted.ok) return this.refuse(file, wanted.issues);
    if (stored?.yaml === null && equal(stored.body, wanted.value.body)) return this.same(file, stored.body, tenantId);
    return { ...wanted.value, change: await this.change(file.named, stored?.body, wanted.value.body) };
  }
}
