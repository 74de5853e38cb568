// Where NATS cannot reset a consumer, it is made again with another start. It then carries a note of the start that it
// was given, and plans see that one, so a reset is no drift and a later replace does not inherit it.

import type { Config } from "../../fields/index.ts";
import { metadataOf, RESET_KEY } from "../../plan/index.ts";
import { type Int, isObject, parseJson, pickKeys, stringifyJson } from "../../values/index.ts";

const START = ["deliver_policy", "opt_start_seq", "opt_start_time"];
/** NATS 2.9 has no metadata, so there the note ends the description. */
const IN_DESCRIPTION = / ?\[headgate\.reset (\{[^{}]*\})\]$/;

function noteIn(config: Config): Config | undefined {
  const text = metadataOf(config)[RESET_KEY] ?? IN_DESCRIPTION.exec(String(config.description ?? ""))?.[1];
  try {
    const note = text && parseJson(text);
    return isObject(note) ? pickKeys(note, (key) => START.includes(key)) : undefined;
  } catch {
    return undefined;
  }
}

export const wasRestarted = (config: Config) => config.opt_start_seq !== undefined && noteIn(config) !== undefined;

/** A raw config as it would be without a reset. */
export function beforeRestart(config: Config): Config {
  return wasRestarted(config) ? { ...withoutStart(config), ...noteIn(config) } : config;
}

function withoutStart(config: Config): Config {
  const rest = pickKeys(config, (key) => !START.includes(key));
  if (config.metadata) rest.metadata = pickKeys(metadataOf(config), (key) => key !== RESET_KEY);
  if (config.description) rest.description = String(config.description).replace(IN_DESCRIPTION, "");
  return rest;
}

/** The raw config that starts at `seq`, and remembers where `config` does. */
export function restartedAt(config: Config, seq: Int, hasMetadata: boolean): Config {
  const note = stringifyJson(pickKeys(config, (key) => START.includes(key)));
  const rest = withoutStart(config);
  const noted: Config = hasMetadata
    ? { metadata: { ...metadataOf(rest), [RESET_KEY]: note } }
    : { description: [rest.description, `[${RESET_KEY} ${note}]`].filter(Boolean).join(" ") };
  return { ...rest, ...noted, deliver_policy: "by_start_sequence", opt_start_seq: seq };
}
