import { readKindConfig } from "../documents/index.ts";
import { normalise } from "../fields/index.ts";
import { originFields } from "../kinds/index.ts";
import { nearest } from "../values/index.ts";
import { type Resolving, verdict } from "./context.ts";
import type { Outline } from "./outline.ts";
import { sizeOf } from "./size.ts";

/** Reads a `source`, and gives what adds it to its stream's definition. */
export function joinSource(each: Outline, { resolved, limit, streams }: Resolving): () => void {
  const { address, heading, written, site, reader } = each;
  const config = readKindConfig("source", written.config, `${site.pointer}/config`, reader, each.override.config);
  const target = streams.get(`stream/${heading.stream}`);
  const at = `${site.pointer}/stream`;
  if (!target) {
    const similar = nearest(`stream/${heading.stream}`, [...streams.keys()].slice(0, 1000));
    reader.report(at, `No document defines stream/${heading.stream}.${similar ? ` The nearest is ${similar}.` : ""}`);
  } else if (target.heading.kind !== "stream") {
    reader.report(at, `${target.address} decides its stream's sources. List them in the bucket's config.`);
  }
  const entry = normalise(originFields, { ...config, name: each.serverName });
  const protect = verdict(each, written, heading.protect).rule;
  limit.add(site, sizeOf(entry) + sizeOf(protect));
  return () => {
    const definition = resolved.desired.get(target?.address ?? "")?.definition;
    if (!definition) return;
    definition.joined ??= [];
    definition.joined.push({
      address,
      document: site.document,
      entry,
      protect,
    });
  };
}
