import type { Blocker } from "../../contract/index.ts";
import { type Definition, invalidAt, type Resolved, sourceOf } from "../../resolve/index.ts";

/** Why a managed resource that no document defines may not really have been removed, if there is such a reason. */
export function doubtAboutRemoval({ documents, errors }: Resolved, removed: Definition): Blocker | undefined {
  const { address, document, kind } = removed;
  const own = sourceOf(documents, document);
  if (own && own.body.resources === undefined) {
    const detail = `It has no "resources", as if it were cut short, and ${address} would go. If that is meant, write "resources: []".`;
    return invalidAt(documents, { document, pointer: "/resources" }, detail, address);
  }
  // An error with no address is one that kept a resource from getting its address.
  const hiding = errors.find((error) => {
    const [, part, index] = (error.pointer ?? "").split("/");
    if (error.address !== undefined || part !== "resources") return false;
    return sourceOf(documents, error.document ?? "")?.body.resources?.[Number(index)]?.kind === kind;
  });
  return (
    hiding && { ...hiding, address, detail: `${hiding.detail} Until that is fixed, ${address} may be defined there.` }
  );
}
