export * from "./desired.ts";
export { invalidAt, lineOf, type Placed, withLine } from "./faults.ts";
export * from "./labels.ts";
export * from "./names.ts";
export * from "./protection.ts";
export * from "./resolve.ts";
export { escapeValue, restoredOverride, withoutLapsed } from "./restored.ts";
export * from "./scope.ts";
export { TooLarge } from "./size.ts";
