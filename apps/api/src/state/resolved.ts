import { hash } from "node:crypto";
import { type Documents, type Resolved, resolve, resolving, stringifyJson, TooLarge } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { invalid } from "../http/index.ts";
import { inPieces, thenPause } from "../platform/pauses.ts";

const resolutions = new WeakMap<Documents, Resolved>();
/** Weakly, so that nothing stays in memory only for this. */
const byContents = new LRUCache<string, WeakRef<Resolved>>({ max: 1000 });
const underWay = new Map<string, Promise<Resolved>>();

/** `resolve`, done once for all the tenants whose documents say the same. Throws 422 past a limit on size. */
export function resolved(documents: Documents): Resolved {
  try {
    return known(documents) ?? keep(resolve(documents));
  } catch (error) {
    return refuse(error);
  }
}

/** Like `resolved`, and holds nobody up. */
export async function resolvedInPieces(documents: Documents): Promise<Resolved> {
  const ready = await thenPause(() => known(documents));
  if (ready) return ready;
  // A fleet's tenants come at once, and those that are alike wait for the first.
  const key = contentsKey(documents);
  const first = key === undefined ? undefined : underWay.get(key);
  if (first) return keep({ ...(await first), documents }, key);
  const own = inPieces(resolving(documents)).then(keep, refuse);
  if (key === undefined) return own;
  underWay.set(key, own);
  return own.finally(() => underWay.delete(key));
}

function known(documents: Documents): Resolved | undefined {
  const own = resolutions.get(documents);
  if (own) return own;
  const key = contentsKey(documents);
  const alike = key === undefined ? undefined : byContents.get(key)?.deref();
  return alike && keep({ ...alike, documents }, key);
}

function keep(result: Resolved, key = contentsKey(result.documents)): Resolved {
  if (key !== undefined) byContents.set(key, new WeakRef(result));
  resolutions.set(result.documents, result);
  return result;
}

function refuse(error: unknown): never {
  if (!(error instanceof TooLarge)) throw error;
  throw invalid([{ document: error.site.document, pointer: error.site.pointer, detail: error.message }]);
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
