import { MAX_EXPANDED_BYTES } from "../contract/index.ts";
import { formatSize } from "../values/index.ts";
import type { Site } from "./desired.ts";

/** Besides its text. A thousand empty labels are work too. */
const BYTES_PER_VALUE = 32;

/** Past a limit there is no plan to show, so it is thrown rather than listed. */
export class TooLarge extends Error {
  constructor(
    readonly site: Site,
    detail: string,
  ) {
    super(detail);
  }
}

/** The size of what a value holds. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  let size = 0;
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) size += BYTES_PER_VALUE + key.length + sizeOf(item);
  }
  return size;
}

/** A short document can expand to gigabytes, since every resource gets each default label and can read each variable. */
export class SizeLimit {
  #bytes = 0;

  /** Throws `TooLarge`. */
  add(site: Site, bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes <= MAX_EXPANDED_BYTES) return;
    throw new TooLarge(
      site,
      `With forEach, expressions and default labels, the tenant's definitions come to more than the limit of ${formatSize(MAX_EXPANDED_BYTES)}. ` +
        "Use fewer or shorter labels and values, or split the tenant.",
    );
  }
}
