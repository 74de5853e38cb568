import { type Analysis, type Findings, hasParent, type Item, type StreamInfo } from "../../../plan/index.ts";
import { describePlace, invalidAt, type Resolved } from "../../../resolve/index.ts";
import { nearest } from "../../../values/index.ts";
import { addressOf, parseAddress, streamNameOf } from "../../address.ts";
import { SCHEMAS } from "../../registry.ts";
import { Inventory, type Members } from "../inventory.ts";

/** Whatever is kept in a stream needs that to be there after the plan, be it managed or not. */
export function checkParents(analysis: Analysis): void {
  const { items, changed, input, findings } = analysis;
  if (changed.length === 0) return;
  for (const item of items) {
    const { account, action, desired, parent } = item;
    const matters = action === "none" ? parent?.action === "delete" : action !== "unknown";
    if (!matters || !hasParent(item) || !desired || !account || (item.deferred && item.record)) continue;
    checkParent(item, Inventory.of(analysis).streams(account), input.resolved, findings);
  }
}

function checkParent(item: Item, streams: Members<StreamInfo>, resolved: Resolved, findings: Findings): void {
  const { definition, desired, parent } = item;
  const { key, kind } = SCHEMAS[definition.kind].parent ?? { key: "stream", kind: "stream" };
  const address = addressOf({ kind, name: parseAddress(item.address)?.[key] ?? "" });
  if (streams.get(definition.stream)?.after || parent?.action === "unknown" || resolved.unresolved.has(address)) return;
  if (!parent && item.deferred) return;
  if (item.pulledIn) {
    const detail = `${item.address}, from ${definition.document}, needs a ${key} that this plan deletes. Remove it first, or widen the scope.`;
    findings.block(item, "conflict", detail);
    return;
  }
  const prefix = streamNameOf(kind, "");
  const names = [...streams.values()].flatMap(({ name, after }) => (after && name.startsWith(prefix) ? name : []));
  const similar = nearest(definition.stream, names.slice(0, 1000))?.slice(prefix.length);
  const detail = resolved.desired.has(address)
    ? `${address} is not on ${describePlace(definition.place)}, and this plan does not create it there. Apply it first, or include it.`
    : `${item.address} needs ${address}, which ${parent ? "this plan deletes" : "no document defines and the server does not have"}.${similar && !parent ? ` The nearest is ${similar}.` : ""} Define the ${key}, or remove the ${definition.kind}.`;
  const site = desired?.site ?? { document: definition.document, pointer: "" };
  findings.blockers.push(
    invalidAt(resolved.documents, { ...site, pointer: `${site.pointer}/${key}` }, detail, item.address),
  );
}
