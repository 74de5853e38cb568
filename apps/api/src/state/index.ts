export * from "./engine.ts";
export * from "./lines.ts";
export * from "./resolved.ts";
export * from "./shared-documents.ts";
export * from "./states.ts";
