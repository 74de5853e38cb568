import { excludes, type FieldTable, serverNameFault } from "../../fields/index.ts";
import { quote } from "../../values/index.ts";
import type { KindSchema } from "../schema.ts";
import { maps, originConstraints, streamSchema } from "../stream/schema.ts";
import { BUCKET_PREFIX, type BucketKind, kvFields, objectStoreFields } from "./fields.ts";

function bucketSchema(kind: BucketKind, table: FieldTable): KindSchema {
  const prefix = BUCKET_PREFIX[kind];
  return {
    table,
    constraints: [
      ...originConstraints,
      maps("republish"),
      excludes("sources", "mirror"),
      excludes("subject_delete_marker_ttl", "mirror"),
    ],
    keys: [...streamSchema.keys, "backingStream"],
    holdsMessages: true,
    isListed: true,
    prefix,
    nameFault: (name) =>
      name === "" || /^[-\w]+$/.test(name)
        ? serverNameFault(name, prefix)
        : `The bucket name ${quote(name)} may hold only letters, digits, "-" and "_".`,
  };
}

export const kvSchema = bucketSchema("kv", kvFields);
export const objectStoreSchema = bucketSchema("object-store", objectStoreFields);
