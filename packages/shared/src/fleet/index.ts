export * from "./delta.ts";
export * from "./drift.ts";
export * from "./groups.ts";
