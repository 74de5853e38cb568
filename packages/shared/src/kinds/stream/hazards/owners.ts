import { type Analysis, describeOwner, type Info, metadataOf, OWNER_KEY } from "../../../plan/index.ts";
import { ownNameOf } from "../../../resolve/index.ts";
import { Inventory } from "../inventory.ts";

/** Another owner's mark also holds where a change to something else discards its messages, or its position. */
export function checkSideEffects(analysis: Analysis): void {
  const { changed, findings, input } = analysis;
  const inventory = Inventory.of(analysis);
  for (const item of changed) {
    const touched = new Map<string, Info | undefined>();
    for (const { victim, dependents = [] } of findings.risks.get(item) ?? []) {
      if (victim)
        touched.set(`the stream ${victim.stream}`, inventory.streams(victim.account).get(victim.stream)?.info);
      const members = item.found && dependents.length > 0 ? inventory.consumers(item.found, item) : undefined;
      for (const name of dependents.map(ownNameOf)) touched.set(`the consumer ${name}`, members?.get(name)?.info);
    }
    for (const [what, info] of touched) {
      const mark = metadataOf(info?.config ?? {})[OWNER_KEY];
      if (!mark || mark === input.owner) continue;
      const detail = `It causes a loss to ${what}, which is marked as managed by ${describeOwner(mark, input.owner)}.`;
      findings.risk(item, { code: "takeover", detail });
    }
  }
}
