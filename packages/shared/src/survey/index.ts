export * from "./detail.ts";
export * from "./resources.ts";
