import { type Documents, type Resolved, resolving, TooLarge } from "@headgate/shared";
import { invalid } from "../http/index.ts";
import { inPieces } from "../platform/index.ts";

/** Cache. Key: the `Documents` object, which a tenant keeps until one of them is saved, also through its runs. */
const resolutions = new WeakMap<Documents, Promise<Resolved>>();

/** `resolve` that holds nobody up. Throws 422 past a limit on size. */
export function resolvedInPieces(documents: Documents): Promise<Resolved> {
  const resolved = resolutions.get(documents) ?? inPieces(resolving(documents)).catch(refuse);
  resolutions.set(documents, resolved);
  return resolved;
}

function refuse(error: unknown): never {
  if (!(error instanceof TooLarge)) throw error;
  throw invalid([{ document: error.site.document, pointer: error.site.pointer, detail: error.message }]);
}
