import { fileURLToPath } from "node:url";

declare const HEADGATE_VERSION: string | undefined;

export const VERSION = typeof HEADGATE_VERSION === "string" ? HEADGATE_VERSION : "unbundled";

/** A file that the build puts beside the server's code. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
