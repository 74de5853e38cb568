import { type Definition, localKey, placeKey, type Resolved } from "../../resolve/index.ts";
import type { Pair } from "../item.ts";
import type { ManagedRecord } from "../record.ts";

/** Equal for definitions of one object on one place. */
export function objectKey(definition: Definition): string {
  return `${definition.kind} ${localKey(definition)} ${placeKey(definition.place)}`;
}

/** A definition takes the record with its address, else a leftover one of the same object: a move. */
export function pairUp({ desired, unresolved }: Resolved, records: ReadonlyMap<string, ManagedRecord>): Pair[] {
  const leftovers = new Map<string, ManagedRecord>();
  const pairs: Pair[] = [];
  const alone = (record: ManagedRecord) =>
    pairs.push({ address: record.definition.address, definition: record.definition, record });
  for (const [address, record] of records) {
    if (desired.has(address)) continue;
    const key = objectKey(record.definition);
    if (unresolved.has(address) || leftovers.has(key)) alone(record);
    else leftovers.set(key, record);
  }
  for (const [address, wanted] of desired) {
    let record = records.get(address);
    if (!record && leftovers.size > 0) {
      const key = objectKey(wanted.definition);
      record = leftovers.get(key);
      leftovers.delete(key);
    }
    pairs.push({ address, definition: wanted.definition, desired: wanted, record });
  }
  for (const record of leftovers.values()) alone(record);
  return pairs;
}

export function movedFrom({ address, record }: Pair): string | undefined {
  return record && record.definition.address !== address ? record.definition.address : undefined;
}
