// A chain's streams can be renamed and moved, but each keeps its first letter: its slot. So do their consumers.

export const SLOTS = { stream: ["A", "B", "C"], kv: ["k", "l"], "object-store": ["o", "p"] };
export const READERS = ["r", "s"];
/** The consumer that a copy is told to read through. */
export const VIA = "via";
export const PLACES = ["default", "other"];
export const LEAVES = ["x", "y", "z"];

/** Of a name on the server, or of an address. */
export const slotOf = (name: string) => name.replace(/^.*\//, "").replace(/^(KV|OBJ)_/, "")[0];
export const readerOf = (address: string) => address.split(".")[1]?.[0];
export const kindOf = (slot: string) => Object.keys(SLOTS).find((kind) => SLOTS[kind].includes(slot));
export const namesOf = (slot: string) => [slot, `${slot}2`];

/** What the subjects of a slot start with, while it has that name on the server. */
export function rootOf(slot: string, name = slot) {
  return { stream: slot.toLowerCase(), kv: `$KV.${name}`, "object-store": `$O.${name}.C` }[kindOf(slot)];
}

export function matches(filter: string, subject: string) {
  const [wanted, given] = [filter.split("."), subject.split(".")];
  const fits = wanted.every((token, at) => at < given.length && [">", "*", given[at]].includes(token));
  return fits && (wanted.at(-1) === ">" || wanted.length === given.length);
}

export const matchesAny = (filters: string[], subject: string) => filters.some((filter) => matches(filter, subject));

/** The key that Headgate manages in a bucket. Publishers write the others. */
export const entryKeyOf = (bucket: string) => `entry-of-${slotOf(bucket)}`;
