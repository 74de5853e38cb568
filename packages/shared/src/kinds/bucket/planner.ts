import type { Config } from "../../fields/index.ts";
import { changeIfAny, type KindPlanner } from "../../plan/index.ts";
import { streamBehaviour } from "../stream/behaviour.ts";
import { showKeeping } from "../stream/keeping/snapshots.ts";
import { streamPlanner } from "../stream/planner.ts";
import { bucketChanges } from "./changes.ts";
import { type BucketKind, bucketPath } from "./fields.ts";

/** A bucket is planned as its backing stream, and shown as itself. */
function bucketPlanner(kind: BucketKind, defaults: Config): KindPlanner {
  return {
    ...streamPlanner,
    behaviour: { ...streamBehaviour, defaults },
    recordChanges: ({ definition }, record) =>
      changeIfAny(
        "backingStream.protect",
        record.definition.backingProtect?.written,
        definition.backingProtect?.written,
      ),
    present: (item, whole, findings) =>
      bucketChanges(item, whole, kind).map((change, at) => (at === 0 ? showKeeping(item, change, findings) : change)),
    pointerOf(field) {
      const path = bucketPath(kind, field);
      return path ? `/config/${path}` : "/backingStream/config";
    },
  };
}

export const kvPlanner = bucketPlanner("kv", { max_msgs_per_subject: 1, deny_delete: true });
export const objectStorePlanner = bucketPlanner("object-store", {});
