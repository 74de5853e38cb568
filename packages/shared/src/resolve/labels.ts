import type { EffectiveLabels, LabelLayers } from "../contract/index.ts";
import type { OwnLabels, Selector } from "../documents/index.ts";
import { own } from "../values/index.ts";
import type { Labelling } from "./desired.ts";

/** Merges layers, weakest first. `false` removes what a weaker one set. */
function mergeLabels(layers: LabelLayers): EffectiveLabels {
  const effective: EffectiveLabels = {};
  for (const { origin, labels } of layers) {
    for (const [key, value] of Object.entries(labels)) {
      if (value === false) delete effective[key];
      else effective[key] = { value, origin };
    }
  }
  return effective;
}

export function labelling(inherited: LabelLayers, labels: OwnLabels, override: OwnLabels): Labelling {
  const layers: LabelLayers = [...inherited, { origin: "resource", labels }, { origin: "override", labels: override }];
  return { own: labels, layers, effective: mergeLabels(layers) };
}

export function labelValues(effective: EffectiveLabels): Record<string, string> {
  const values: Record<string, string> = {};
  for (const key of Object.keys(effective).sort()) values[key] = effective[key]?.value ?? "";
  return values;
}

/** In a selector, `false` asks for a label to be absent. */
export function hasLabels(effective: EffectiveLabels, wanted: Selector["labels"]): boolean {
  for (const key in wanted) if ((own(effective, key)?.value ?? false) !== wanted[key]) return false;
  return true;
}
