import type { Config } from "../../../fields/index.ts";
import {
  creates,
  hasMetadata,
  type Item,
  metadataOf,
  OWNER_KEY,
  sameValue,
  userMetadataOf,
} from "../../../plan/index.ts";
import { ownNameOf } from "../../../resolve/index.ts";
import { own } from "../../../values/index.ts";
import { isParked, PARKED_KEY } from "../intake.ts";

/**
 * The config to send. An update replaces the whole config, so it carries along what Headgate does not
 * know, and repeats unchanged values in the server's own spelling.
 */
export function bodyOf(item: Item, config: Config, owner: string): Config {
  const { behaviour, definition, target, found, account, record } = item;
  const live = found && !creates(item) ? found : undefined;
  const body: Config = { name: ownNameOf(definition) };
  const held = live ? (behaviour.asDefined?.(live.info.config) ?? live.info.config) : {};
  for (const key in held) {
    if (!own(behaviour.table, key) && key !== "metadata") body[key] = held[key] ?? null;
  }
  for (const [key, value] of Object.entries(config)) {
    if (target?.derived.includes(key)) continue;
    body[key] = (live && sameValue(behaviour, key, live.config[key], value) ? held[key] : value) ?? value;
  }
  if (definition.consumer !== undefined) {
    body.durable_name = definition.consumer;
    // The server's own default is "none".
    body.ack_policy ??= "explicit";
  }
  if (account && hasMetadata(account.server.version)) {
    const metadata = new Map(Object.entries(live ? metadataOf(held) : userMetadataOf(found?.info.config ?? {})));
    if (!isParked(config)) metadata.delete(PARKED_KEY);
    if (item.pulledIn !== "joined") {
      const written = item.action === "import" ? {} : record?.definition.labels;
      for (const key in { ...written, ...definition.labels }) {
        if (live && item.paths && !item.paths.has(`labels.${key}`)) continue;
        const value = own(definition.labels, key);
        if (value === undefined) metadata.delete(key);
        else metadata.set(key, value);
      }
      metadata.set(OWNER_KEY, owner);
    }
    body.metadata = Object.fromEntries(metadata);
  }
  return body;
}
