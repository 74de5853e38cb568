// PGlite starts Postgres without fsync, and its file system has none. This gives it both.
// It leans on internals of the pinned release; tests/platform/durability counts the syncs.
import { fsyncSync, writeSync } from "node:fs";
import { type Extension, PGlite, type PGliteOptions } from "@electric-sql/pglite";

interface NodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
}

const withFsync: Extension = {
  name: "fsync",
  async setup(_db, options) {
    const addFsync = ({ NODEFS }: { NODEFS: NodeFs }) => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        try {
          fsyncSync(nfd);
        } catch (error) {
          // The system may have dropped the pages, and would report the next sync as done. Postgres stops here too.
          writeSync(
            2,
            `The database's disk refused a write (${(error as Error).message}). Mend it, and start again.\n`,
          );
          process.exit(1);
        }
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), addFsync] } };
  },
};

/** A commit is on the disk before it is answered. */
export const DURABLE: PGliteOptions = {
  extensions: { withFsync },
  // Its `fdatasync`, which is the default method, does nothing.
  startParams: [
    ...PGlite.defaultStartParams.filter((each) => each !== "-F"),
    "-c",
    "fsync=on",
    "-c",
    "wal_sync_method=fsync",
  ],
};
