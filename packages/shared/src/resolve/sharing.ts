// Turns `shareWith`, and origins that name a `tenant`, into the resources that write the exports and imports.
import { type Config, normaliseField, objectsIn } from "../fields/index.ts";
import { claimsNameOf, externalOf, feedName, type Shared, streamFields } from "../kinds/index.ts";
import { quote } from "../values/index.ts";
import type { Resolving } from "./context.ts";
import type { Definition, Desired, Resolved } from "./desired.ts";
import { labelling } from "./labels.ts";
import { protectionOf } from "./protection.ts";

const NO_VERDICT = { rule: undefined, value: undefined };

export function deriveSharing({ resolved, streams, faults }: Resolving): void {
  for (const { address, heading } of streams.values()) {
    const desired = resolved.desired.get(address);
    if (!desired?.site) continue;
    const { definition, site } = desired;
    const refuse = (key: string, detail: string) => {
      faults.address = address;
      faults.add({ ...site, pointer: `${site.pointer}/${key}` }, detail);
    };
    const derive = (kind: "share" | "feed", name: string, named: Config, document = definition.document) => {
      const twin = resolved.desired.get(`${kind}/${name}`);
      if (!twin) resolved.desired.set(`${kind}/${name}`, derived(resolved, desired, { kind, named, document }, name));
      else if (twin.definition.place.profile !== definition.place.profile)
        refuse("connection", `${kind}/${name} would be needed on two connections. Keep that to one.`);
    };
    const connect = (origin: Config, document?: string): Config => {
      if (origin.tenant === undefined) return origin;
      const { tenant, ...rest } = origin;
      const shared: Shared = { tenant: String(tenant), stream: String(origin.name) };
      const { slug } = resolved.documents;
      if (tenant === slug) return rest;
      derive("feed", feedName(shared), {}, document);
      return { ...rest, external: externalOf(shared, slug) };
    };

    const { named } = definition;
    if (heading.shareWith.length > 0 && named.retention)
      refuse(
        "shareWith",
        `Only a stream with retention: limits can be shared, and this has ${quote(String(named.retention))}.`,
      );
    else if (heading.shareWith.length > 0) derive("share", definition.stream, { shareWith: heading.shareWith });
    if (named.mirror) named.mirror = connect(named.mirror as Config);
    if (objectsIn(named.sources).some(({ tenant }) => tenant)) {
      const sources = objectsIn(named.sources).map((origin) => connect(origin));
      named.sources = normaliseField(streamFields.sources, sources) ?? null;
    }
    for (const joiner of definition.joined ?? []) joiner.entry = connect(joiner.entry, joiner.document);
  }
  faults.address = undefined;
}

function derived(
  resolved: Resolved,
  { definition: { place, onRemove }, site }: Desired,
  own: Pick<Definition, "kind" | "named" | "document">,
  name: string,
): Desired {
  const address = `${own.kind}/${name}`;
  const definition: Definition = {
    address,
    ...own,
    place: { profile: place.profile },
    ...claimsNameOf(own.kind, name),
    labels: {},
    ignore: [],
    // A copy that is kept needs its feed. A share that nobody declares any more must end.
    onRemove: own.kind === "feed" ? onRemove : "delete",
    onReplace: "recreate",
  };
  const protection = protectionOf(resolved, address, NO_VERDICT, NO_VERDICT);
  return { definition, adopt: false, protection, labelling: labelling([], {}, {}), site };
}
