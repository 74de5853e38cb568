export { storedSize } from "./cipher.ts";
export { VaultFailure } from "./store.ts";
export { outlineOf, takeSnapshot } from "./take.ts";
export * from "./vault.ts";
