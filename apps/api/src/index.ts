export { restoreFromStore } from "./features/backups/own/restore.ts";
export * from "./platform/maintenance/index.ts";
export { serve } from "./serve.ts";
