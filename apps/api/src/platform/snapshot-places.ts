// The two places that hold snapshots when no store is named. Each lasts as long as its database does.
import { join } from "node:path";

/** As a snapshot's `location`. */
export const IN_DATA_FOLDER = "";
export const IN_DATABASE = "database";
/** Of a row in `snapshot_parts`. */
export const PART_BYTES = 512 * 1024;

export const snapshotFolder = (dataDir: string) => join(dataDir, "snapshots");
