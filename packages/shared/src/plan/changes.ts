import type { Action, Change, EffectiveLabels, FieldChange, Hazard } from "../contract/index.ts";
import type { Definition } from "../resolve/index.ts";
import { equal, type Json, own } from "../values/index.ts";
import { Findings, type Item, type Risk } from "./item.ts";
import type { Kinds } from "./kind.ts";
import { movedFrom } from "./pair/pair.ts";

/** The labels of something that is no longer defined, whose origins are not kept. */
export function effectiveLabelsOf({ desired, definition }: Item): EffectiveLabels {
  if (desired) return desired.labelling.effective;
  return Object.fromEntries(
    Object.entries(definition.labels).map(([key, value]) => [key, { value, origin: "resource" }]),
  );
}

/** How an item appears in the plan. */
export function changesOf(item: Item, kinds: Kinds, findings = new Findings()): Change[] {
  const change: Change = {
    address: item.address,
    action: item.action as Action,
    from: movedFrom(item),
    document: item.definition.document,
    deferred: item.deferred !== undefined,
    protected: item.protection.protected,
    protectedBy: item.protection.by,
    fields: item.fields.map((field) => concealed(field, item)),
    effectiveLabels: effectiveLabelsOf(item),
    hazards: (findings.risks.get(item) ?? []).map((risk) => hazardOf(risk, findings)),
  };
  return kinds[item.definition.kind].present?.(item, change, findings) ?? [change];
}

function hazardOf(risk: Risk, { recoveries }: Findings): Hazard {
  const { victim: _, dependents: __, ...hazard } = risk;
  return { ...hazard, ...recoveries.get(risk) };
}

/** An application's value is in no change, so that no reader of plans, audit log or webhooks gets it by default. */
function concealed(field: FieldChange, { behaviour, definition, record }: Item): FieldChange {
  const { path, before, after } = field;
  if (!own(behaviour.table, path)?.private) return field;
  const isHidden = (value: Json) => value !== null && !isDefinedValue(path, value, definition, record?.definition);
  if (!isHidden(before) && !isHidden(after)) return field;
  return { ...field, before: isHidden(before) ? null : before, after: isHidden(after) ? null : after, hidden: true };
}

export const isDefinedValue = (path: string, value: Json, ...definitions: (Definition | undefined)[]) =>
  definitions.some((definition) => equal(definition?.named[path], value));
