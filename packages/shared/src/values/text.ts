import { distance } from "fastest-levenshtein";

/** `*` is any run of characters and `?` is one; nothing else is special. Never backtracks far. */
export function matchesGlob(glob: string, text: string): boolean {
  let g = 0;
  let t = 0;
  let star = -1;
  let resume = 0;
  while (t < text.length) {
    if (glob[g] === "*") {
      star = g++;
      resume = t;
    } else if (glob[g] === "?" || glob[g] === text[t]) {
      g++;
      t++;
    } else if (star >= 0) {
      g = star + 1;
      t = ++resume;
    } else return false;
  }
  while (glob[g] === "*") g++;
  return g === glob.length;
}

/** The candidate that `word` was most likely meant to be. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const fold = (text: string) => text.slice(0, 100).toLowerCase().replace(/[-_]/g, "");
  const typed = fold(word);
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const folded = fold(candidate);
    const contained = typed.length > 3 && (folded.includes(typed) || typed.includes(folded));
    const cost = distance(typed, folded) / (contained ? 3 : 1);
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}

/** Orders by code unit, the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

declare const TextEncoder: new () => { encode(text: string): Uint8Array };

export const byteLength = (text: string) => new TextEncoder().encode(text).length;

/** `a, b and 3 more`. */
export function listSome(items: readonly string[], most = 5): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} and ${items.length - most} more`;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}
