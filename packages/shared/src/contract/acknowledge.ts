import { matchesGlob } from "../values/index.ts";
import type { Change } from "./plan.ts";

/** The hazards, as `CODE:ADDRESS`, that none of `acknowledgements` covers. */
export function unacknowledged(
  changes: readonly Pick<Change, "address" | "hazards">[],
  acknowledgements: readonly string[],
  { bareCodes }: { bareCodes: boolean },
): string[] {
  const given = new Set(acknowledgements);
  const globs = acknowledgements.filter((text) => /^[a-z-]+:.*[*?]/.test(text));
  const open = new Set<string>();
  for (const { address, hazards } of changes) {
    for (const { code } of hazards) {
      const exact = `${code}:${address}`;
      const covered =
        given.has(exact) || (bareCodes && given.has(code)) || globs.some((glob) => matchesGlob(glob, exact));
      if (!covered) open.add(exact);
    }
  }
  return [...open];
}
