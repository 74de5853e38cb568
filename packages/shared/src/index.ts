export * from "./contract/index.ts";
export * from "./documents/index.ts";
export * from "./expressions/index.ts";
export * from "./fields/index.ts";
export * from "./plan/index.ts";
export * from "./resolve/index.ts";
export * from "./survey/index.ts";
export * from "./values/index.ts";
