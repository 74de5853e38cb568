import { record } from "./record.ts";

export type { AuditEvent } from "./record.ts";
export const audit = { record };
