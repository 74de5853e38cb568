import { type LabelLayers, MAX_RESOURCES, RESTORED_MANIFEST, type Warning } from "../contract/index.ts";
import {
  addressIn,
  type Heading,
  type Reader,
  readHeading,
  readInstances,
  readKind,
  tooManyResources,
} from "../documents/index.ts";
import { SCHEMAS } from "../kinds/index.ts";
import { compareText, type JsonObject, quote } from "../values/index.ts";
import type { Documents, Pausing, Site } from "./desired.ts";
import type { Faults } from "./faults.ts";
import { layerOf, sourceOf } from "./scope.ts";
import { type SizeLimit, sizeOf, TooLarge } from "./size.ts";

/** One resource that a document makes, before its config is read. */
export interface Instance {
  address: string;
  name: string;
  heading: Heading;
  written: JsonObject;
  site: Site;
  reader: Reader;
  inherited: LabelLayers;
  /** Its document's own variables. */
  variables: JsonObject | undefined;
  broken: boolean;
}

/** Expands `forEach` and `when` in every document. A manifest's instance shadows a blueprint's. */
export function* expand(
  documents: Documents,
  readerOf: (document: string) => Reader,
  limit: SizeLimit,
  faults: Faults,
  warnings: Warning[],
): Pausing<Map<string, Instance>> {
  const defaults = (document: "settings" | "tenant") => ({
    origin: document,
    labels: readerOf(document).labels(documents[document].defaultLabels, "/defaultLabels"),
  });
  const [settingsLayer, tenantLayer] = [defaults("settings"), defaults("tenant")];
  const instances = new Map<string, Instance>();

  for (const document of documentNames(documents, faults)) {
    const { variables, defaultLabels, resources = [] } = sourceOf(documents, document)?.body ?? {};
    const documentReader = readerOf(document);
    const documentLayer = { origin: layerOf(document), labels: documentReader.labels(defaultLabels, "/defaultLabels") };
    const inherited = [settingsLayer, documentLayer, tenantLayer];
    const inheritedSize = inherited.reduce((sum, { labels }) => sum + sizeOf(labels), 0);

    for (const [index, written] of resources.entries()) {
      const pointer = `/resources/${index}`;
      const kind = readKind(written, pointer, documentReader);
      const readers = kind ? readInstances(written, pointer, documentReader) : [];
      if (instances.size + readers.length > MAX_RESOURCES) {
        throw new TooLarge({ document, pointer }, tooManyResources(instances.size + readers.length));
      }
      // A bucket's stream has them too.
      limit.add({ document, pointer }, readers.length * inheritedSize * (kind && SCHEMAS[kind].prefix ? 2 : 1));
      yield;
      for (const reader of readers) {
        yield;
        const [before, listed] = [faults.count, faults.errors.length];
        const heading = kind && readHeading(kind, written, pointer, reader);
        const address = heading && addressIn(heading);
        if (heading?.name === undefined || address === undefined) {
          if (faults.count === before) reader.report(`${pointer}/name`, "The name comes out as nothing.");
          continue;
        }
        const { name } = heading;
        for (const error of faults.errors.slice(listed)) error.address = address;
        const site = { document, pointer, key: reader.scope?.each?.key as string | undefined };
        const instance = {
          address,
          name,
          heading,
          written,
          site,
          reader,
          inherited,
          variables,
          broken: faults.count > before,
        };
        limit.add(site, sizeOf(heading.labels) + sizeOf(heading.connection));
        admit(instances, instance, faults, warnings);
      }
    }
  }
  return instances;
}

const RESTORED = `manifest/${RESTORED_MANIFEST}`;

/** Manifests come first and `restored` last, so that the instance which is shadowed finds its address taken. */
function documentNames({ manifests, blueprints, tenant }: Documents, faults: Faults): string[] {
  for (const [index, name] of tenant.blueprints.entries()) {
    if (!blueprints.has(name))
      faults.add({ document: "tenant", pointer: `/blueprints/${index}` }, `There is no blueprint ${quote(name)}.`);
  }
  const names = [
    ...[...manifests.keys()].sort(compareText).map((name) => `manifest/${name}`),
    ...[...new Set(tenant.blueprints)].map((name) => `blueprint/${name}`),
  ];
  return names.sort((a, b) => Number(a === RESTORED) - Number(b === RESTORED));
}

function admit(instances: Map<string, Instance>, instance: Instance, faults: Faults, warnings: Warning[]): void {
  const { address, site } = instance;
  const first = instances.get(address);
  if (!first) {
    instances.set(address, instance);
  } else if (
    layerOf(first.site.document) !== layerOf(site.document) ||
    (site.document === RESTORED && first.site.document !== RESTORED)
  ) {
    const { document } = first.site;
    warnings.push({
      code: "shadowed",
      address,
      document,
      detail: `${document} defines ${address}, so the one in ${site.document} is not used.`,
    });
  } else {
    first.broken = true;
    faults.address = address;
    const twice = (here: Site, there: Site) =>
      faults.add(
        { ...here, pointer: `${here.pointer}/name` },
        `${address} is also defined in ${there.document} at ${there.pointer}. Rename or remove one.`,
      );
    twice(site, first.site);
    // Either document may be the one in a plan's scope.
    if (first.site.document !== site.document) twice(first.site, site);
    faults.address = undefined;
  }
}
