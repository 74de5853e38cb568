export * from "./backup.ts";
export * from "./rotate-key.ts";
