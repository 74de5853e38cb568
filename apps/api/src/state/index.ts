export * from "./lines.ts";
export * from "./resolved.ts";
export * from "./services.ts";
export * from "./states.ts";
export * from "./surveyed.ts";
