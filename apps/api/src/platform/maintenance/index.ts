export * from "./backup.ts";
export * from "./rotate-key.ts";
export type { StoredSnapshots } from "./stored-snapshots.ts";
