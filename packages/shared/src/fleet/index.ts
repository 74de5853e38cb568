export * from "./drift.ts";
export * from "./groups.ts";
export * from "./select.ts";
