export * from "./body.ts";
export * from "./json.ts";
export * from "./lists.ts";
export * from "./subjects.ts";
export * from "./text.ts";
export * from "./units.ts";
export * from "./version.ts";
