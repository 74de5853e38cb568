import { type Blocker, overBackup, type Warning } from "../contract/index.ts";
import { Reader, readAlerts, readBackup, readKindConfig } from "../documents/index.ts";
import { Meter } from "../expressions/index.ts";
import { spreadConfig } from "../fields/index.ts";
import {
  BACKING_FIELD,
  backingAddressOf,
  claimsNameOf,
  FIELD_TABLES,
  isBucket,
  parentOf,
  SCHEMAS,
  SPREAD_TABLES,
  streamAddressOf,
  streamNameOf,
} from "../kinds/index.ts";
import { compareText } from "../values/index.ts";
import { withBackingStream } from "./backing.ts";
import { named, type Resolving, union, verdict } from "./context.ts";
import type { Definition, Desired, Documents, Pausing, Resolved } from "./desired.ts";
import { expand } from "./expand.ts";
import { Faults } from "./faults.ts";
import { labelValues } from "./labels.ts";
import { placeKey } from "./names.ts";
import { type Outline, outline, readOverride } from "./outline.ts";
import { protectionOf, type Verdict } from "./protection.ts";
import { holdRestoredFields } from "./restored.ts";
import { scopeOf, sourceOf } from "./scope.ts";
import { StreamSelector } from "./select.ts";
import { deriveSharing } from "./sharing.ts";
import { SizeLimit, sizeOf } from "./size.ts";
import { joinSource } from "./sources.ts";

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
    defaultAlerts: {
      ...readAlerts(documents.settings.defaultAlerts, "/defaultAlerts", readerOf("settings")),
      ...readAlerts(documents.tenant.defaultAlerts, "/defaultAlerts", readerOf("tenant")),
    },
    defaultBackup: overBackup(
      readBackup(documents.settings.defaultBackup, "/defaultBackup", readerOf("settings")),
      readBackup(documents.tenant.defaultBackup, "/defaultBackup", readerOf("tenant")),
    ),
  };
  const tenantReader = readerOf("tenant");
  const defaultPlace = { profile: documents.tenant.defaultConnection };
  const outlines: Outline[] = [];
  for (const instance of (yield* expand(documents, readerOf, limit, faults, warnings)).values()) {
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
  deriveSharing(context);
  holdRestoredFields(resolved, tenantReader);
  return resolved;
}

function mayHideStream(documents: Documents, { document = "", pointer = "" }: Blocker): boolean {
  const [, part, index] = pointer.split("/");
  if (part !== "resources") return !["defaultProtect", "defaultAlerts", "defaultBackup"].includes(part ?? "");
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

const streamOf = ({ heading, serverName }: Outline) => streamNameOf(heading.kind, serverName);

/** Reads one resource, and gives what adds it to the result if that found no fault. */
function define(each: Outline, kind: Definition["kind"], context: Resolving): () => void {
  const { address, heading, written, site, override } = each;
  const schema = SCHEMAS[kind];
  const belongsTo = parentOf(heading);
  const parent = belongsTo && context.streams.get(streamAddressOf(belongsTo));
  const place = each.place ?? parent?.place ?? context.defaultPlace;
  if (parent?.lostIn) withhold(each, parent.lostIn, context);
  else if (belongsTo && !parent && context.doubtful.includes(site.document)) withhold(each, site.document, context);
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
  const stated = { named: named(SPREAD_TABLES[kind], config), ignore: union(heading.ignore, override.ignore) };
  const spelt = schema.spell?.(stated) ?? stated;
  const definition: Definition = {
    address,
    kind,
    document: site.document,
    place,
    stream: belongsTo && !parent ? streamNameOf(belongsTo.kind, belongsTo.name) : streamOf(parent ?? each),
    consumer: schema.parent?.calls === "consumer" ? each.serverName : undefined,
    member: schema.parent?.calls === "member" ? each.serverName : undefined,
    // An account is named after its tenant.
    ...(schema.inClaims &&
      claimsNameOf(kind, schema.inClaims === "whole" ? context.resolved.documents.slug : each.name)),
    named: spelt.named,
    labels: labelValues(each.labelling.effective),
    ignore: spelt.ignore,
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
    alerts: (heading.alerts ?? override.alerts) && { ...heading.alerts, ...override.alerts },
    backup: overBackup(heading.backup, override.backup),
    overridden: [
      ...Object.keys(spreadConfig(schema.table, override.config)).map((key) => (bucket && BACKING_FIELD[key]) || key),
      ...(bucket?.overridden ?? []),
    ],
    backing: bucket?.backing,
  };
  return () => context.resolved.desired.set(address, desired);
}
