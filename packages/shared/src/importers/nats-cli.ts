import type { Config } from "../fields/index.ts";
import { consumerFields, streamFields } from "../kinds/index.ts";
import { isUsersConsumer } from "../kinds/planning.ts";
import { isObject, type Json, own } from "../values/index.ts";
import { type Findings, type Found, mapOf, textOf, unreadable } from "./found.ts";

/** Reads `--config` files, the output of `info --json`, a backup's `backup.json`, and the API's lists. */
export function findInNatsCli(values: Json[], stream: string | undefined): Findings {
  const files = values.flatMap(configsIn);
  const findings: Findings = { found: [], warnings: [] };
  const skip = (detail: string) => findings.warnings.push({ code: "skipped", detail });
  const consumers = files.filter(({ config, parent }) => parent || isConsumer(config));
  for (const { config } of files.filter(({ config, parent }) => !parent && !isConsumer(config))) {
    const name = textOf(config.name) || stream;
    if (name) findings.found.push({ kind: "stream", name, label: `Stream ${name}`, ...inFile(config), notes: [] });
    else skip('A stream config with no name is left out. Add "name" to it, or import with "stream" set to its name.');
  }
  const onlyStream = findings.found.length === 1 ? findings.found[0]?.name : undefined;
  for (const { config, parent } of consumers) {
    const name = textOf(config.durable_name);
    const label = `Consumer ${name || textOf(config.name) || "with no name"}`;
    const of = parent || stream || onlyStream;
    if (!name || !isUsersConsumer(config))
      skip(`${label} is left out: it has no durable_name, or is the server's own.`);
    else if (!of) skip(`${label} is left out: its config does not name a stream. Import with "stream" set.`);
    else {
      const notes: Found["notes"] = [];
      if (!parent && !stream)
        notes.push({ code: "assumed", detail: `Its config names no stream, so it is put on ${of}.` });
      if (config.deliver_policy === "undefined") delete config.deliver_policy;
      findings.found.push({ kind: "consumer", name, stream: of, label: `${label} of ${of}`, ...inFile(config), notes });
    }
  }
  return findings;
}

const inFile = (config: Config) => ({ config, account: "", source: config, faults: [] });

function isConfigKey(key: string): boolean {
  return key === "durable_name" || Boolean(own(streamFields, key) ?? own(consumerFields, key));
}

function isConsumer(config: Config): boolean {
  const keys = Object.keys(config);
  const only = (table: object, other: object) => keys.filter((key) => key in table && !(key in other));
  return (
    "durable_name" in config || only(consumerFields, streamFields).length > only(streamFields, consumerFields).length
  );
}

/** The configs in one value, each with its stream if that is named. */
export function configsIn(value: Json): { config: Config; parent: string }[] {
  const { streams, consumers } = mapOf(value);
  return (Array.isArray(streams ?? consumers) ? [streams ?? consumers].flat() : [value]).map((file) => {
    const config = mapOf(isObject(file) && isObject(file.config) ? file.config : file);
    if (!Object.keys(config).some(isConfigKey)) {
      throw unreadable(
        "This is not a stream's or a consumer's config. Send what `nats stream info NAME --json` or `nats consumer info STREAM NAME --json` prints, or a file for --config.",
      );
    }
    return { config, parent: textOf(mapOf(file).stream_name) };
  });
}
