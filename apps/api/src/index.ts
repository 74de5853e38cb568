export * from "./platform/maintenance/index.ts";
export { serve } from "./serve.ts";
