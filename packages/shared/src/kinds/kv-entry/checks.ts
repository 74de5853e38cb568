import { type Config, textsIn } from "../../fields/index.ts";
import { type Analysis, creates } from "../../plan/index.ts";
import { coversAll, formatCount, formatDuration, formatSize, type Int, quote } from "../../values/index.ts";
import { isParked } from "../stream/intake.ts";
import { Inventory, nameOf } from "../stream/inventory.ts";
import { changesValue, goesWithBucket, isEntry, subjectOfEntry } from "./entry.ts";
import { bytesOfValue } from "./value.ts";

/** What the header that names the revision adds to a message, at most. */
const HEADER_BYTES = 80;

/** Whether each entry's bucket, as the plan leaves it, takes the write. */
export function checkEntries(analysis: Analysis): void {
  const { written, findings } = analysis;
  for (const item of written.filter(isEntry)) {
    const { account, address, definition, parent, target } = item;
    if (item.action === "delete" && parent?.carried) {
      const detail = `${address} cannot be removed while ${parent.address} is migrated. Apply one first, and then the other.`;
      findings.block(item, "conflict", detail);
    }
    const bucket = account && Inventory.of(analysis).streams(account).get(definition.stream);
    if (!bucket?.after || (item.carried && !changesValue(item)) || (!target && goesWithBucket(item))) continue;
    const { max_age: ttl, max_msg_size: most } = bucket.after;
    const refusal = refusalOf(bucket.after, subjectOfEntry(definition));
    if (refusal) findings.block(item, "conflict", `${address} cannot be written: ${nameOf(bucket)} ${refusal}.`);
    if (!target) continue;
    if (creates(item) && Object.keys(definition.named).length === 0 && (!item.found || goesWithBucket(item)))
      findings.block(
        item,
        "conflict",
        `${address} would have to be written, and has no value. Give it one, or remove it.`,
      );
    const size = bytesOfValue(target.config).length;
    if (most && size + HEADER_BYTES > Number(most)) {
      const detail = `The value of ${address} has ${formatCount(size, "byte")}, and its header up to ${HEADER_BYTES}, but ${nameOf(bucket)} takes ${formatSize(most as Int)}. Shorten it, or raise max_msg_size.`;
      findings.block(item, "limit", detail);
    }
    if (ttl) {
      const detail = `${address} expires after ${formatDuration(ttl as Int)}, the ttl of ${nameOf(bucket)}. A plan then shows it as missing.`;
      findings.warn(item, "entry-expires", detail);
    }
  }
}

function refusalOf(bucket: Config, subject: string): string | undefined {
  if (bucket.mirror) return "is a mirror. Define the entry in its origin";
  if (bucket.sealed) return "is sealed";
  const isBucket = isParked(bucket) || coversAll(textsIn(bucket.subjects), [subject]);
  return isBucket && !bucket.subject_transform ? undefined : `does not store ${quote(subject)} as a bucket does`;
}
