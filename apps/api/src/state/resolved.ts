import { hash } from "node:crypto";
import { type Documents, type Resolved, resolve, stringifyJson, TooManyResources } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { invalid } from "../http/index.ts";

const resolutions = new WeakMap<Documents, Resolved>();
/** Weakly, so that nothing stays in memory only for this. */
const byContents = new LRUCache<string, WeakRef<Resolved>>({ max: 1000 });

/** `resolve`, done once for all the tenants whose documents say the same. Throws 422 past the limit on resources. */
export function resolved(documents: Documents): Resolved {
  let result = resolutions.get(documents);
  if (!result) {
    const key = contentsKey(documents);
    const alike = key === undefined ? undefined : byContents.get(key)?.deref();
    result = alike ? { ...alike, documents } : resolveOrRefuse(documents);
    if (key !== undefined) byContents.set(key, new WeakRef(result));
    resolutions.set(documents, result);
  }
  return result;
}

function resolveOrRefuse(documents: Documents): Resolved {
  try {
    return resolve(documents);
  } catch (error) {
    if (!(error instanceof TooManyResources)) throw error;
    throw invalid([{ document: error.site.document, pointer: error.site.pointer, detail: error.message }]);
  }
}

/** Undefined if an expression may read the tenant's slug or name, which are all that the key leaves out. */
function contentsKey({ settings, tenant, manifests, blueprints }: Documents): string | undefined {
  const { name: _, ...unnamed } = tenant;
  const digests = [settings, unnamed, ...manifests.values(), ...blueprints.values()].map(digestOf);
  return digests.includes(null) ? undefined : JSON.stringify([[...manifests.keys()], [...blueprints.keys()], digests]);
}

const digests = new WeakMap<object, string | null>();

function digestOf(document: object): string | null {
  let digest = digests.get(document);
  if (digest === undefined) {
    const text = stringifyJson(document);
    digest = text.includes("tenant") ? null : hash("sha256", text, "base64");
    digests.set(document, digest);
  }
  return digest;
}
