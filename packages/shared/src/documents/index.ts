export * from "./defaults.ts";
export * from "./definition.ts";
export * from "./json-schema.ts";
export * from "./keys.ts";
export * from "./manifest.ts";
export * from "./reader.ts";
export * from "./shape.ts";
export * from "./yaml.ts";
