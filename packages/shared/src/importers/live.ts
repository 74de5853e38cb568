import type { ImportResult, ImportWarning } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { isUsersConsumer } from "../kinds/planning.ts";
import { listSome } from "../values/index.ts";
import { type Found, textOf } from "./found.ts";
import { type ManifestOptions, Picks, toManifest } from "./manifest.ts";

/** The configs that a server listed, less those that are managed already. */
export interface LiveAccount {
  streams: Config[];
  consumers: { stream: string; name: string; config: Config }[];
  /** What the server named and could not describe. */
  unanswered: string[];
}

export function importLive(
  live: LiveAccount,
  options: Omit<ManifestOptions, "connectionOf"> & { connection?: string },
): ImportResult {
  const streams = live.streams.map((config): Found => {
    const name = textOf(config.name);
    return { kind: "stream", name, config, label: `Stream ${name}`, account: "", notes: [] };
  });
  const consumers = live.consumers
    .filter(({ config }) => isUsersConsumer(config))
    .map(({ stream, config }): Found => {
      const name = textOf(config.durable_name);
      return { kind: "consumer", name, stream, config, label: `Consumer ${name} of ${stream}`, account: "", notes: [] };
    });
  const warnings = live.unanswered.map(
    (address): ImportWarning => ({
      code: "skipped",
      address,
      detail: `${address} is left out: the server that holds it does not answer. Import again once it is back.`,
    }),
  );
  const findings = {
    found: [...streams, ...consumers],
    warnings: [...warnings, ...passingConsumers(live, options.only)],
  };
  return toManifest(findings, { ...options, connectionOf: () => options.connection });
}

/** Consumers that an application made for itself, with a name or without. The server's own are no one's to import. */
function passingConsumers({ consumers }: LiveAccount, only: string[] | undefined): ImportWarning[] {
  const picks = new Picks(only);
  const addresses = consumers
    .filter(({ config }) => !config.durable_name && !config.direct && !config.sourcing)
    .map(({ stream, name }) => `consumer/${stream}.${name}`)
    .filter((address) => picks.includes([address]));
  if (addresses.length === 0) return [];
  const detail = `Consumers that are not durable are left out, since NATS deletes them once idle: ${listSome(addresses, 50)}.`;
  return [{ code: "skipped", detail }];
}
