import { type Config, changesInPlace, valueIn } from "../../fields/index.ts";
import { differingKeys, type Item, normalOf, type PlanInput, rulesBetween } from "../../plan/index.ts";
import { own, quote } from "../../values/index.ts";
import { isInArchive } from "../stream/keeping/obstacles.ts";
import { makeFromSnapshot } from "../stream/keeping/restore.ts";
import { keepOthersFields } from "../stream/recovery/decide.ts";
import { consumerBehaviour } from "./behaviour.ts";
import { consumerFields } from "./fields.ts";

/** The name that a managed consumer has on the stream which its parent's step takes away. */
export function formerName({ found, parent }: Item): string | undefined {
  return found && found.stream === parent?.found?.stream && found.account === parent.found.account
    ? found.consumer
    : undefined;
}

/** Whether a managed consumer can go on from where it was, on its stream's copy. */
function keepsPosition(item: Item): boolean {
  const fixed = item.fields.some(({ path, forcesReplace }) => forcesReplace && own(consumerFields, path));
  return item.target !== undefined && !fixed && formerName(item) === item.definition.consumer;
}

/** A consumer comes over with its stream if the snapshot has it as it is to be. */
export function decideCarried(item: Item, { mode }: PlanInput): void {
  const carried = item.parent?.carried;
  if (carried === "migration" && keepsPosition(item)) item.carried = carried;
  if (carried !== "restore" || !item.target) return;
  const saved = item.parent?.restoring?.contents.consumers.find(({ name }) => name === item.definition.consumer);
  if (!saved) return;
  const config = normalOf(item.behaviour, saved.config);
  if (mode === "recover") recover(item, config);
  else {
    item.occupant = undefined;
    makeFromSnapshot(item, config);
  }
}

/** It gets the config that was last applied, and keeps its position unless it has been replaced since the snapshot. */
function recover(item: Item, saved: Config): void {
  const { behaviour, target, account, parent } = item;
  const { archive = "messages", config: stream = {} } = parent?.restoring?.contents ?? {};
  if (!target || !account || !isInArchive(archive, stream, saved)) return;
  keepOthersFields(item, saved);
  const isUpdatable = (key: string) => {
    const [field, read] = [own(consumerFields, key), (config: Config) => valueIn(consumerFields, config, key)];
    return !field || changesInPlace(field, read(saved), read(target.config), account.server.version);
  };
  if (differingKeys(behaviour, saved, target.config).every(isUpdatable))
    Object.assign(item, { carried: "restore", missing: undefined });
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
