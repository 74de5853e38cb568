import { Document, isScalar, type Scalar, visit } from "yaml";
import { type ImportResult, type ImportWarning, MAX_RESOURCES } from "../contract/index.ts";
import { checkManifest } from "../documents/index.ts";
import { type Config, type FieldTable, serverNameFault, writeConfig } from "../fields/index.ts";
import {
  type AddressParts,
  addressOf,
  BUCKET_PREFIX,
  FIELD_TABLES,
  isBucket,
  KINDS,
  nameFault,
  streamAddressOf,
  streamFields,
} from "../kinds/index.ts";
import { escapeValue } from "../resolve/index.ts";
import { equal, formatCount, type Json, type JsonObject, listSome, matchesGlob, quote } from "../values/index.ts";
import { bucketNamed, splitBucket, unlikeBucket } from "./buckets.ts";
import { carryConfig, carryLabels, withoutDerived } from "./carry.ts";
import { defined } from "./fields.ts";
import { type Fault, Faulty, type Findings, type Found } from "./found.ts";

export interface ManifestOptions {
  /** The profile for the resources of each account; undefined is the tenant's default. */
  connectionOf(account: string): string | undefined;
  only?: string[];
  /** Addresses that the tenant uses for something else. */
  taken?: Iterable<string>;
  /** Streams that the tenant defines already, by their names on the server. */
  parents?: ReadonlyMap<string, Parent>;
}

export interface Parent {
  /** In its `stream/NAME` address. */
  name: string;
  config: Config;
}

/** Writes what was found as a manifest that adopts it. Throws `Faulty`. */
export function toManifest(findings: Findings, options: ManifestOptions): ImportResult {
  const warnings = [...findings.warnings];
  const taken = new Set(options.taken);
  const parents = new Map<string, Parent>();
  const picks = new Picks(options.only);
  const resources: JsonObject[] = [];
  const faults: Fault[] = [];
  const surplus: string[] = [];
  const found = distinct(findings.found, warnings);

  for (const item of KINDS.flatMap((kind) => found.filter((each) => each.kind === kind))) {
    const connection = options.connectionOf(item.account);
    const parent = parents.get(`${item.account}/${item.stream}`) ?? options.parents?.get(item.stream ?? "");
    const full = carryConfig(item);
    const onServer = identify(item, full, parent);
    const parts = freeAddress(onServer, connection ?? "imported", taken);
    const address = addressOf(parts);
    const aliases = item.kind === "stream" ? [address, streamAddressOf(parts)] : [address];
    if (!picks.includes([...aliases, addressOf(onServer)])) continue;
    if (item.stream && !parent && taken.has(`stream/${item.stream}`)) {
      const detail = `${item.label} is left out: stream/${item.stream} is a stream on another connection. Import its own stream with it.`;
      warnings.push({ code: "skipped", address, detail });
      continue;
    }
    for (const fault of item.faults ?? []) faults.push({ ...fault, detail: `${item.label}: ${fault.detail}` });

    const config = item.kind === "kv-entry" ? item.config : withoutDerived(item, full, parent?.config);
    const { own, backing } = isBucket(parts.kind) ? splitBucket(parts.kind, config) : { own: config, backing: {} };
    const renamed: Config = parts.name === onServer.name ? {} : { name: onServer.name };
    if (renamed.name) {
      item.notes.push({ code: "notice", detail: `${addressOf(onServer)} is taken, so its address is ${address}.` });
    }
    const resource = escapeValue(
      defined({
        kind: parts.kind,
        stream: parts.stream,
        bucket: parts.bucket,
        name: parts.name,
        adopt: true,
        connection: parent ? undefined : connection,
        onRemove: item.keep ? "keep" : undefined,
        ignore: item.frozen ? unlessEmpty(Object.keys(own)) : undefined,
        config: written(FIELD_TABLES[parts.kind], { ...renamed, ...own }),
        labels: unlessEmpty(carryLabels(item)),
        backingStream: unlessEmpty(defined({ config: written(streamFields, backing) })),
      }),
    ) as JsonObject;
    const [issue] = checkManifest({ resources: [resource] });
    if (issue) {
      const detail = `${item.label} is left out, since a manifest cannot hold it. ${issue.detail}`;
      warnings.push({ code: "skipped", address, detail });
      continue;
    }
    if (resources.length === MAX_RESOURCES) {
      surplus.push(address);
      continue;
    }
    resources.push(resource);
    for (const alias of aliases) taken.add(alias);
    if (item.kind === "stream") {
      parents.set(`${item.account}/${item.name}`, {
        name: streamAddressOf(parts).slice("stream/".length),
        config: full,
      });
    }
    for (const { code, detail } of item.notes) warnings.push({ code, address, detail: `${item.label}: ${detail}` });
  }
  if (faults.length > 0) throw new Faulty(faults);
  if (surplus.length > 0) {
    const detail = `A tenant can have ${formatCount(MAX_RESOURCES)} resources, so these are left out: ${listSome(surplus)}. Import them into another, with "only".`;
    warnings.push({ code: "skipped", detail });
  }
  for (const glob of picks.unused)
    warnings.push({ code: "notice", detail: `${quote(glob)} matches nothing to import.` });
  const manifest = { resources };
  return { manifest, yaml: toYaml(manifest), warnings };
}

/** The addresses and globs of `only`. */
export class Picks {
  readonly unused: Set<string>;
  readonly #exact: Set<string> | undefined;
  readonly #globs: string[];

  constructor(only: string[] | undefined) {
    this.unused = new Set(only);
    this.#exact = only && new Set(only);
    this.#globs = (only ?? []).filter((pick) => /[*?]/.test(pick));
  }

  includes(addresses: string[]): boolean {
    const hits = addresses.flatMap((address) => [
      ...(this.#exact?.has(address) ? [address] : []),
      ...this.#globs.filter((glob) => matchesGlob(glob, address)),
    ]);
    for (const hit of hits) this.unused.delete(hit);
    return !this.#exact || hits.length > 0;
  }
}

/** One definition for each object on a server, under a name that NATS takes. */
function distinct(found: Found[], warnings: ImportWarning[]): Found[] {
  const first = new Map<string, Found>();
  for (const item of found) {
    const skip = (why: string) => warnings.push({ code: "skipped", detail: `${item.label} is left out. ${why}` });
    const key = JSON.stringify([item.account, item.stream, item.name]);
    const earlier = first.get(key);
    const fault =
      nameFault(item.name, item.kind) ?? (item.stream === undefined ? undefined : serverNameFault(item.stream));
    if (fault) skip(fault);
    else if (!earlier) first.set(key, item);
    else if (earlier.label !== item.label || !equal(earlier.config, item.config)) {
      skip(`${earlier.label} came first, with the same name. If it is in another account, import it apart.`);
    }
  }
  return [...first.values()];
}

function identify(item: Found, config: Config, parent: Parent | undefined): AddressParts {
  if (item.kind === "consumer") return { kind: "consumer", name: item.name, stream: parent?.name ?? item.stream };
  if (item.kind === "kv-entry")
    return { kind: item.kind, name: item.name, bucket: (parent?.name ?? item.stream)?.slice(BUCKET_PREFIX.kv.length) };
  const bucket = bucketNamed(item.name);
  const field = bucket && unlikeBucket(bucket, config);
  if (bucket && !field) return bucket;
  if (field) {
    item.notes.push({ code: "notice", detail: `It is imported as a stream, since a bucket has another ${field}.` });
  }
  return { kind: "stream", name: item.name };
}

function freeAddress(parts: AddressParts, profile: string, taken: ReadonlySet<string>): AddressParts {
  const isTaken = (candidate: AddressParts) =>
    taken.has(addressOf(candidate)) || (isBucket(candidate.kind) && taken.has(streamAddressOf(candidate)));
  let free = parts;
  for (let count = 1; isTaken(free); count++) {
    const stem = [...parts.name].slice(0, 50).join("");
    free = { ...parts, name: `${stem}_${profile.slice(0, 40).replaceAll(".", "-")}${count > 1 ? `_${count}` : ""}` };
  }
  return free;
}

function unlessEmpty<T extends Json[] | JsonObject>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** In human units, and in the field table's order. */
function written(table: FieldTable, config: Config): Config | undefined {
  return unlessEmpty(
    writeConfig(table, defined(Object.fromEntries(Object.keys(table).map((key) => [key, config[key]])))),
  );
}

function toYaml(manifest: JsonObject): string {
  const document = new Document(manifest, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_key, list) {
      list.flow = list.items.length <= 4 && list.items.every(isScalar);
    },
    Scalar(_key, scalar: Scalar) {
      // A plain << would merge, and text with line breaks is exact only between quotes.
      if (typeof scalar.value === "string" && /^<<$|[\p{C}\u2028\u2029]/u.test(scalar.value))
        scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}
