import { subjectCovers } from "../../values/index.ts";
import { isEntry, subjectOfEntry } from "../kv-entry/entry.ts";
import { type Acting, Refused, type Target } from "./acting.ts";

/** An action changes no definition, so the next plan would only put a managed key back. */
export function refuseManagedEntries({ everything }: Acting, { streamPair }: Target, filter: string): void {
  const bucket = streamPair?.record?.definition;
  const entry = everything.find((pair) => {
    const applied = pair.record?.definition;
    const isInside = applied?.stream === bucket?.stream && applied?.place.profile === bucket?.place.profile;
    return applied && isInside && isEntry(pair) && subjectCovers(filter, subjectOfEntry(applied));
  });
  if (entry)
    throw new Refused(
      "conflict",
      `It could remove the value of ${entry.address}. Take that out of ${entry.definition.document}, or narrow the subject.`,
    );
}
