export * from "./access.ts";
export * from "./acknowledge.ts";
export * from "./documents.ts";
export * from "./limits.ts";
export * from "./plan.ts";
export * from "./problem.ts";
export * from "./resources.ts";
export * from "./run.ts";
