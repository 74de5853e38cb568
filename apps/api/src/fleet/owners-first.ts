import { parseJson, sharedOf } from "@headgate/shared";
import type { OutlineEntry } from "../plans/index.ts";

/** The tenants whose shares a plan starts to copy. */
export function ownersIn(outline: string): string[] {
  return parseJson<OutlineEntry[]>(outline).flatMap(([address, action]) =>
    address.startsWith("feed/") && action === "create" ? sharedOf(address).tenant : [],
  );
}

/** A feed needs its owner's share, so in a recovery a tenant moves to a wave after those that it copies from. */
export function ownersFirst(waves: string[][], owners: ReadonlyMap<string, string[]>): string[][] {
  const unplaced = new Set(waves.flat());
  const ordered: string[][] = [];
  let open: string[] = [];
  for (const wave of waves) {
    for (open = [...open, ...wave]; ; ) {
      const ready = open.filter((slug) => !owners.get(slug)?.some((owner) => unplaced.has(owner)));
      if (ready.length === 0) break;
      ordered.push(ready);
      for (const slug of ready) unplaced.delete(slug);
      open = open.filter((slug) => unplaced.has(slug));
    }
  }
  // Tenants that copy from each other are left.
  return open.length > 0 ? [...ordered, open] : ordered;
}
