import { randomBytes } from "node:crypto";

export const text = (length: number) => randomBytes(length).toString("base64").slice(0, length);
export const labels = (count: number, length: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`l${index}`, text(length)]));

/** A short plan request that expands to `count` streams. */
export function expandingTo(count: number, manifest: object, resource: object = {}) {
  const forEach = Array.from({ length: count }, (_, index) => `S${index}`);
  const resources = [{ kind: "stream", forEach, name: "${each.key}", ...resource }];
  return { draft: { manifests: { main: { ...manifest, resources } } } };
}
