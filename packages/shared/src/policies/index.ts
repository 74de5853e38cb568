export { type Policies, type PolicySource, parsePolicy } from "./document.ts";
export * from "./judge.ts";
export type { Subject } from "./subject.ts";
