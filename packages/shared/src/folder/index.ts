export * from "./changes.ts";
export * from "./check.ts";
export * from "./files.ts";
export * from "./paths.ts";
export * from "./schemas.ts";
