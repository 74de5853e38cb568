import { type Config, consumerFields } from "../../fields/index.ts";
import { own, quote } from "../../values/index.ts";
import type { Item } from "../item.ts";
import { consumerBehaviour, rulesBetween } from "../kinds/index.ts";

/** The name that a managed consumer has on the stream which its parent's step takes away. */
export function formerName({ found, parent }: Item): string | undefined {
  return found && found.stream === parent?.found?.stream && found.account === parent.found.account
    ? found.consumer
    : undefined;
}

/** Whether a managed consumer can go on from where it was, on its stream's copy. */
export function keepsPosition(item: Item): boolean {
  const fixed = item.fields.some(({ path, forcesReplace }) => forcesReplace && own(consumerFields, path));
  return item.target !== undefined && !fixed && formerName(item) === item.definition.consumer;
}

/** Why the plan's changes to a migrating stream's consumers cannot go along with it. */
export function consumerChangeObstacle(
  consumers: Item[],
  carried: ReadonlyMap<string, Config>,
  interest: boolean,
): string | undefined {
  for (const item of consumers) {
    const { address, definition, found, target } = item;
    const name = definition.consumer ?? "";
    if (target && carried.has(name) && formerName(item) !== name)
      return `It has a consumer ${quote(name)} that is not ${address}. Adopt or remove that one first.`;
    const unchanged =
      found &&
      target &&
      keepsPosition(item) &&
      rulesBetween(consumerBehaviour, found.config, target.config).length === 0;
    if (interest && found && !unchanged)
      return `The change to ${address} may discard messages of an interest stream. Apply it in a plan of its own.`;
  }
  return undefined;
}
