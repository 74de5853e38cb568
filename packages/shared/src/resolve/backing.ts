import { readBacking } from "../documents/index.ts";
import type { Config } from "../fields/index.ts";
import {
  BACKING_FIELD,
  type BucketKind,
  backingAddressOf,
  backingConfig,
  backingFields,
  streamFields,
} from "../kinds/index.ts";
import { childPointer, own } from "../values/index.ts";
import { named, type Resolving, union, verdict } from "./context.ts";
import type { Definition } from "./desired.ts";
import { labelling, labelValues } from "./labels.ts";
import { type Outline, readOverride } from "./outline.ts";

/** A bucket's definition as that of its backing stream, with what `backingStream` adds. */
export function withBackingStream(
  each: Outline,
  kind: BucketKind,
  bucket: Definition,
  config: Config,
  context: Resolving,
) {
  const address = backingAddressOf(each.address) ?? "";
  const written = each.written.backingStream as Outline["written"] | undefined;
  const backing = readBacking(kind, written, `${each.site.pointer}/backingStream`, each.reader);
  const override = readOverride(context.resolved.documents, address, streamFields, context.tenantReader);
  const decided = Object.keys(override.config)
    .filter((key) => !own(backingFields[kind], key))
    .map((key) => `config/${key}`);
  for (const path of override.connection ? [...decided, "connection"] : decided) {
    context.tenantReader.report(
      `${childPointer("/overrides", address)}/${path}`,
      `The bucket decides this. Override ${each.address} instead.`,
    );
  }
  const streamLabels = labelling(each.labelling.layers, backing.labels, override.labels);
  const streamConfig = { ...backing.config, ...override.config };
  const protect = verdict(each, written, backing.protect);
  const definition: Definition = {
    ...bucket,
    named: named(streamFields, { ...streamConfig, ...backingConfig(kind, each.serverName, config) }),
    labels: labelValues(streamLabels.effective),
    ignore: union(
      bucket.ignore.map((key) => BACKING_FIELD[key] ?? key),
      backing.ignore,
      override.ignore,
    ),
    backingProtect: protect.rule,
  };
  return {
    definition,
    protect,
    overridden: Object.keys(override.config),
    backing: { address, labelling: streamLabels, named: Object.keys(streamConfig) },
  };
}
