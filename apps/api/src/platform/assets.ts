import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

declare const HEADGATE_VERSION: string | undefined;

export const VERSION = typeof HEADGATE_VERSION === "string" ? HEADGATE_VERSION : "unbundled";

/** A file that the build puts beside the server's code. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

let build: string | undefined;

/** Differs between any two builds of other code, which `VERSION` need not. The bundle names its chunks by their digests. */
export function buildId(): string {
  build ??= hash("sha256", readFileSync(assetPath("server.js")), "base64url");
  return build;
}
