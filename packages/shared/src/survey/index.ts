export * from "./compliance.ts";
export * from "./detail.ts";
export * from "./resources.ts";
