export { type ContextEnvironment, type ImportedContext, importContext } from "./context.ts";
export { type FileImportRequest, importFiles } from "./files.ts";
export { importLive, type LiveAccount } from "./live.ts";
