import type { Resource } from "../contract/index.ts";
import type { Item } from "../plan/index.ts";

/** What has happened outside Headgate to the object itself, and not to one of its fields. */
export function mishapOf({ action, record, missing, found, occupant }: Item): Resource["mishap"] {
  if (missing) return found || occupant ? "remade" : "deleted";
  if (action !== "create" || !occupant) return undefined;
  return record?.created ? "remade" : "taken";
}
