import { BadValue } from "@headgate/shared";
import { setting } from "../platform/index.ts";

/** A part's plans are stored in one transaction, during which the embedded database answers nobody else. */
const USUAL = 128;
const LARGEST = 1000;
/** Up to this many parts are not worth a job each, and one replica does them. */
export const MOST_UNSHARED = 8;

/** How many tenants make one job of a fleet plan, or of a large wave. */
export function partSize(): number {
  const read = (text: string) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= LARGEST) return Number(text);
    throw new BadValue(`Give a number of tenants from 1 to ${LARGEST}.`);
  };
  return setting("HEADGATE_FLEET_PART_SIZE", read) ?? USUAL;
}
