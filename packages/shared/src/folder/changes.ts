import type { DocumentChange } from "../contract/index.ts";
import { equal, isObject, type Json, listSome } from "../values/index.ts";
import { type DocumentName, locatedAt } from "./paths.ts";

const MOST_FIELDS = 20;
const LONGEST_VALUE = 200;

/** A document's values by path. A resource or a rule is known by its name, so that moving it changes nothing. */
function leavesOf(value: Json | undefined, path = "", leaves = new Map<string, Json>()): Map<string, Json> {
  const within = (key: string) => (path ? `${path}.${key}` : key);
  if (isObject(value)) for (const [key, inner] of Object.entries(value)) leavesOf(inner, within(key), leaves);
  else if (Array.isArray(value) && (path === "resources" || path === "rules")) {
    const seen = new Map<string, number>();
    for (const item of value.filter(isObject)) {
      const own = [item.stream ?? item.bucket, item.name].filter(Boolean).join(".");
      const name = item.kind ? `${item.kind}/${own}` : own;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      leavesOf(item, seen.get(name) === 1 ? name : `${name}#${seen.get(name)}`, leaves);
    }
  } else if (value !== undefined && value !== null && !equal(value, [])) leaves.set(path, value);
  return leaves;
}

const differing = (a: Map<string, Json>, b: Map<string, Json>) =>
  [...new Set([...a.keys(), ...b.keys()])].filter((path) => !equal(a.get(path), b.get(path)));

const short = (value: Json = null) =>
  typeof value === "string" && value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;

export interface Versions {
  /** Undefined where there is no such document. */
  stored: Json | undefined;
  wanted: Json | undefined;
  /** What the folder last gave, if it has. */
  given: Json | undefined;
}

/** What saving or deleting a document does, and what it undoes that someone has done in another way. */
export function documentChange(named: DocumentName, versions: Versions): DocumentChange {
  const action = versions.stored === undefined ? "create" : versions.wanted === undefined ? "delete" : "update";
  const [stored, wanted] = [leavesOf(versions.stored), leavesOf(versions.wanted)];
  const changed = differing(stored, wanted);
  const fields = (action === "update" ? changed.slice(0, MOST_FIELDS) : []).map((path) => ({
    path,
    before: short(stored.get(path)),
    after: short(wanted.get(path)),
  }));
  const detail = overwritten(action, versions, new Set(changed), stored);
  return { ...locatedAt(named), action, fields, hazards: detail ? [{ code: "overwrite", detail }] : [] };
}

function overwritten(
  action: DocumentChange["action"],
  { given }: Versions,
  changed: Set<string>,
  stored: Map<string, Json>,
) {
  if (given === undefined) return action === "delete" && "It was not made from the folder, and would be deleted.";
  if (action === "create") return "It has been deleted since the folder gave it, and would come back.";
  const undone = differing(leavesOf(given), stored).filter((path) => action === "delete" || changed.has(path));
  if (undone.length === 0) return false;
  const fate = action === "delete" ? "It would be deleted" : "The file would undo that. To keep it, put it in the file";
  return `Since the folder gave it, someone has changed ${listSome(undone)} in another way. ${fate}.`;
}
