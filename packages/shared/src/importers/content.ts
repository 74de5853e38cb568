import type { Issue } from "../contract/index.ts";
import { childPointer, type Json, type JsonObject } from "../values/index.ts";

/** What one of another tool's files holds. */
export interface Content {
  documents: { value: Json; lineOf?(pointer: string): number | undefined }[];
  /** Readings that the tool takes without a word, and that a person may not expect. */
  assumed: Omit<Issue, "pointer">[];
  /** Why documents that are not for this import could not be read. */
  unread: Omit<Issue, "pointer">[];
}

export interface Site {
  /** The index of its content. */
  file: number;
  lineOf(key: string): number | undefined;
}

/** Where each map of the contents stands. Only worth making once there is a fault to report. */
export function sitesIn(contents: Content[]): Map<JsonObject, Site> {
  const sites = new Map<JsonObject, Site>();
  for (const [file, { documents }] of contents.entries()) {
    for (const { value: root, lineOf } of documents) {
      const visit = (value: Json, pointer: string) => {
        if (typeof value !== "object" || value === null) return;
        if (!Array.isArray(value)) sites.set(value, { file, lineOf: (key) => lineOf?.(childPointer(pointer, key)) });
        for (const [key, item] of Object.entries(value)) visit(item, childPointer(pointer, key));
      };
      visit(root, "");
    }
  }
  return sites;
}
