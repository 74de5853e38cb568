export * from "./manifest-text.ts";
export { AS_TYPED, renameIn, sharedEnds, toInlineYaml, toYaml } from "./reconcile.ts";
