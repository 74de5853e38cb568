export * from "./constraints.ts";
export * from "./effects.ts";
export * from "./field.ts";
export * from "./format.ts";
export * from "./names.ts";
export * from "./normalise.ts";
export * from "./read.ts";
export * from "./servers.ts";
