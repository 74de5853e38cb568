import { record } from "./record.ts";

export type { AuditEvent } from "./record.ts";
export { auditRoutes } from "./routes.ts";
export const audit = { record };
