// How the kinds are written. How they are planned is in planning.ts, which the console does not load.

export * from "./account/fields.ts";
export * from "./account/quotas.ts";
export * from "./address.ts";
export * from "./bucket/backing.ts";
export * from "./bucket/fields.ts";
export * from "./consumer/fields.ts";
export * from "./registry.ts";
export * from "./schema.ts";
export * from "./sharing/subjects.ts";
export * from "./stream/fields.ts";
export { OWN_ROLE } from "./user/schema.ts";
