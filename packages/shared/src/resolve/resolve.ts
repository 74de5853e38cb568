import type { Blocker, Place, Warning } from "../contract/index.ts";
import { Reader, readBacking, readKindConfig } from "../documents/index.ts";
import { Meter } from "../expressions/index.ts";
import {
  BACKING_FIELD,
  type BucketKind,
  backingFields,
  type Config,
  consumerFields,
  FIELD_TABLES,
  type FieldTable,
  isBucket,
  normalise,
  normaliseField,
  originFields,
  streamFields,
} from "../fields/index.ts";
import { childPointer, compareText, nearest, own } from "../values/index.ts";
import { backingConfig } from "./buckets.ts";
import { type Definition, type Desired, type Documents, type Pausing, placeKey, type Resolved } from "./desired.ts";
import { expand } from "./expand.ts";
import { Faults } from "./faults.ts";
import { labelling, labelValues } from "./labels.ts";
import { type Outline, outline, readOverride, streamNameOf } from "./outline.ts";
import { backingAddressOf, protectionOf, protectRule, type Verdict } from "./protection.ts";
import { holdRestoredFields } from "./restored.ts";
import { scopeOf, sourceOf } from "./scope.ts";
import { StreamSelector } from "./select.ts";
import { SizeLimit, sizeOf } from "./size.ts";

interface Resolving {
  resolved: Resolved;
  faults: Faults;
  limit: SizeLimit;
  tenantReader: Reader;
  defaultPlace: Place;
  /** Streams and buckets, by their stream's address. */
  streams: Map<string, Outline>;
  selector: StreamSelector;
  /** Documents with an error that may hide a stream, or its labels or connection. */
  doubtful: string[];
}

const NO_VERDICT: Verdict = { rule: undefined, value: undefined };

/** Turns a tenant's documents into what should exist. Pure. Throws `TooLarge`. */
export function resolve(documents: Documents): Resolved {
  const steps = resolving(documents);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* resolving(documents: Documents): Pausing<Resolved> {
  const limit = new SizeLimit();
  const meter = new Meter();
  const faults = new Faults(documents);
  const warnings: Warning[] = [];
  const readerOf = (document: string) => new Reader(faults.in(document), scopeOf(documents, document, meter));
  const resolved: Resolved = {
    documents,
    desired: new Map(),
    unresolved: new Set(),
    errors: faults.errors,
    warnings,
    defaultProtect: defaultProtect(documents, readerOf),
  };
  const tenantReader = readerOf("tenant");
  const defaultPlace = { profile: documents.tenant.defaultConnection };
  const outlines: Outline[] = [];
  for (const instance of (yield* expand(documents, meter, limit, faults, warnings)).values()) {
    yield;
    const before = faults.count;
    faults.address = instance.address;
    const override = readOverride(documents, instance.address, FIELD_TABLES[instance.heading.kind], tenantReader);
    const each = outline(instance, override, defaultPlace.profile);
    limit.add(instance.site, sizeOf(override.labels));
    outlines.push(faults.count > before ? { ...each, broken: true, lostIn: "tenant" } : each);
  }
  faults.address = undefined;
  const selector = new StreamSelector(() =>
    outlines
      .filter(({ heading }) => heading.kind === "stream")
      .map(({ name, serverName, place, labelling }) => ({
        key: name,
        serverName,
        place: placeKey(place ?? defaultPlace),
        labels: labelling.effective,
      })),
  );
  const doubtful = [
    ...new Set([
      ...faults.errors.filter((error) => mayHideStream(documents, error)).map(({ document }) => String(document)),
      ...outlines.flatMap(({ lostIn, heading }) => (lostIn && heading.kind === "stream" ? lostIn : [])),
    ]),
  ];
  const streams = indexStreams(outlines, faults);
  const context = { resolved, faults, limit, tenantReader, defaultPlace, selector, streams, doubtful };

  const sources = outlines
    .filter(({ heading }) => heading.kind === "source")
    .sort((a, b) => compareText(a.address, b.address));
  for (const each of [...outlines.filter(({ heading }) => heading.kind !== "source"), ...sources]) {
    yield;
    const before = faults.count;
    faults.address = each.address;
    const { kind } = each.heading;
    const commit = kind === "source" ? joinSource(each, context) : define(each, kind, context);
    if (each.broken || faults.count > before) resolved.unresolved.add(each.address);
    if (!resolved.unresolved.has(each.address)) commit();
  }
  faults.address = undefined;
  holdRestoredFields(resolved, tenantReader);
  return resolved;
}

function mayHideStream(documents: Documents, { document = "", pointer = "" }: Blocker): boolean {
  const [, part, index] = pointer.split("/");
  if (part !== "resources") return part !== "defaultProtect";
  return sourceOf(documents, document)?.body.resources?.[Number(index)]?.kind === "stream";
}

/** What is built on streams that an error hides must not read as if they were gone. */
function withhold(each: Outline, cause: string, { faults, resolved }: Resolving): void {
  resolved.unresolved.add(each.address);
  // A plan that covers this resource lists the errors of these already.
  if (![each.site.document, "tenant", "settings"].includes(cause))
    faults.add(each.site, `It depends on the streams of ${cause}, which has an error. Fix that first.`);
}

function defaultProtect(documents: Documents, readerOf: (document: string) => Reader): Resolved["defaultProtect"] {
  const by = documents.tenant.defaultProtect === undefined ? "settings" : "tenant";
  const rule = documents[by].defaultProtect;
  if (rule === undefined) return undefined;
  return { by, rule, value: readerOf(by).choice(rule, [true, false], "/defaultProtect") ?? true };
}

function indexStreams(outlines: Outline[], faults: Faults): Map<string, Outline> {
  const streams = new Map<string, Outline>();
  for (const each of outlines) if (each.heading.kind === "stream") streams.set(each.address, each);
  for (const bucket of outlines) {
    const address = backingAddressOf(bucket.address);
    if (!address) continue;
    const twin = streams.get(address);
    if (twin) {
      twin.broken = true;
      bucket.broken = true;
      for (const { site } of twin.site.document === bucket.site.document ? [twin] : [twin, bucket]) {
        faults.add(
          site,
          `${address} is the backing stream of ${bucket.address}. Set it with that bucket's backingStream.`,
        );
      }
    }
    streams.set(address, bucket);
  }
  return streams;
}

function verdict(
  { reader, variables }: Outline,
  written: Outline["written"] | undefined,
  value: boolean | undefined,
): Verdict {
  return { rule: protectRule(written?.protect, reader.scope, variables), value };
}

/** Reads one resource, and gives what adds it to the result if that found no fault. */
function define(each: Outline, kind: Definition["kind"], context: Resolving): () => void {
  const { address, heading, written, site, override } = each;
  const parent = heading.stream === undefined ? undefined : context.streams.get(`stream/${heading.stream}`);
  const place = each.place ?? parent?.place ?? context.defaultPlace;
  if (parent?.lostIn) withhold(each, parent.lostIn, context);
  else if (kind === "consumer" && !parent && context.doubtful.includes(site.document))
    withhold(each, site.document, context);
  const reader = each.reader.withSelect((selector) => {
    if (!context.resolved.unresolved.has(address))
      for (const document of context.doubtful) withhold(each, document, context);
    const matches = context.selector.select(selector, placeKey(place), kind === "stream" ? each.name : "");
    if (matches.length === 0 && context.doubtful.length === 0) {
      const detail = `A select in the sources of ${address} matches none of the streams that are defined on its connection.`;
      context.resolved.warnings.push({ code: "select-unmatched", address, ...site, detail });
    }
    return matches;
  });
  const { name: _, ...config } = readKindConfig(
    kind,
    written.config,
    `${site.pointer}/config`,
    reader,
    override.config,
  );
  const protect = verdict(each, written, heading.protect);
  const adopt = heading.adopt ?? false;
  const definition: Definition = {
    address,
    kind,
    document: site.document,
    place,
    stream: heading.stream === undefined ? streamNameOf(each) : parent ? streamNameOf(parent) : heading.stream,
    consumer: kind === "consumer" ? each.serverName : undefined,
    named: isBucket(kind) ? {} : named(kind === "consumer" ? consumerFields : streamFields, config),
    labels: labelValues(each.labelling.effective),
    ignore: union(heading.ignore, override.ignore),
    onRemove: heading.onRemove ?? (adopt === "only" ? "keep" : "delete"),
    onReplace: heading.onReplace ?? "recreate",
    protect: protect.rule,
  };
  const bucket = isBucket(kind) ? withBackingStream(each, kind, definition, config, context) : undefined;
  const { named: fields, protect: rule, backingProtect } = bucket?.definition ?? definition;
  context.limit.add(
    site,
    sizeOf(fields) + sizeOf(rule) + sizeOf(backingProtect) + sizeOf(bucket?.backing.labelling.own),
  );
  const desired: Desired = {
    definition: bucket?.definition ?? definition,
    adopt,
    protection: protectionOf(context.resolved, address, protect, bucket?.protect ?? NO_VERDICT),
    labelling: each.labelling,
    site,
    overridden: [
      ...Object.keys(override.config).map((key) => (bucket && BACKING_FIELD[key]) || key),
      ...(bucket?.overridden ?? []),
    ],
    backing: bucket?.backing,
  };
  return () => context.resolved.desired.set(address, desired);
}

function withBackingStream(each: Outline, kind: BucketKind, bucket: Definition, config: Config, context: Resolving) {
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

function joinSource(each: Outline, { resolved, limit, streams }: Resolving): () => void {
  const { address, heading, written, site, reader } = each;
  const config = readKindConfig("source", written.config, `${site.pointer}/config`, reader, each.override.config);
  const target = streams.get(`stream/${heading.stream}`);
  if (!target) {
    const similar = nearest(`stream/${heading.stream}`, [...streams.keys()].slice(0, 1000));
    reader.report(
      `${site.pointer}/stream`,
      `No document defines stream/${heading.stream}.${similar ? ` The nearest is ${similar}.` : ""}`,
    );
  } else if (target.heading.kind !== "stream") {
    reader.report(
      `${site.pointer}/stream`,
      `${target.address} decides its stream's sources. List them in the bucket's config.`,
    );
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

function named(table: FieldTable, config: Config): Config {
  const result: Config = {};
  for (const key of Object.keys(config).sort()) {
    const field = table[key];
    if (field) result[key] = normaliseField(field, config[key] ?? null) ?? null;
  }
  return result;
}

function union(...lists: string[][]): string[] {
  return [...new Set(lists.flat())].sort();
}
