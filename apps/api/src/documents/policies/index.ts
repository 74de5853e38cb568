export * from "./draft.ts";
export * from "./routes.ts";
export * from "./saved.ts";
export * from "./service.ts";
