export * from "./held.ts";
export * from "./memory.ts";
