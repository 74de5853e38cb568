export * from "./directory.ts";
export type { ExpiringCredential, Facts, StoredFacts } from "./facts.ts";
export * from "./forecast.ts";
export * from "./inspect.ts";
export { DAY_MS, type Use, useOf } from "./readings.ts";
export { EXPIRY_WINDOW } from "./rules/credentials.ts";
export * from "./samples.ts";
export * from "./settle.ts";
