import type { Alerts, BackupRule, Place } from "../contract/index.ts";
import { type OwnLabels, Reader, readAlerts, readBackup } from "../documents/index.ts";
import { type Config, type FieldTable, isTemplate, serverNameFault } from "../fields/index.ts";
import { SCHEMAS } from "../kinds/index.ts";
import { childPointer, isObject, type JsonObject, own } from "../values/index.ts";
import type { Documents, Labelling } from "./desired.ts";
import type { Instance } from "./expand.ts";
import { labelling } from "./labels.ts";

export interface ReadOverride {
  labels: OwnLabels;
  config: Config;
  connection: Partial<Place> | undefined;
  ignore: string[];
  alerts?: Alerts;
  backup?: BackupRule;
}

const NO_OVERRIDE: ReadOverride = { labels: {}, config: {}, connection: undefined, ignore: [] };

export function readOverride({ tenant }: Documents, address: string, table: FieldTable, reader: Reader): ReadOverride {
  const override = own(tenant.overrides, address) as JsonObject | undefined;
  if (!override) return NO_OVERRIDE;
  const pointer = childPointer("/overrides", address);
  return {
    labels: reader.labels(override.labels, `${pointer}/labels`),
    config: reader.config(table, override.config, `${pointer}/config`),
    connection: reader.connection(override.connection, `${pointer}/connection`),
    ignore: reader.ignore(override.ignore, table, `${pointer}/ignore`),
    alerts: readAlerts(override.alerts, `${pointer}/alerts`, reader),
    backup: readBackup(override.backup, `${pointer}/backup`, reader),
  };
}

/** What other resources need to know of an instance: where it is, what it is called there, and its labels. */
export interface Outline extends Instance {
  override: ReadOverride;
  /** Undefined where it is left to the tenant's default or, to its parent. */
  place: Place | undefined;
  /** For a bucket, without its stream's prefix. */
  serverName: string;
  labelling: Labelling;
  /** The document whose error leaves its place or its name on the server unknown. */
  lostIn: string | undefined;
}

export function outline(instance: Instance, override: ReadOverride, defaultProfile: string): Outline {
  const connection = override.connection ?? instance.heading.connection;
  const profile = connection?.profile ?? defaultProfile;
  const { name, failed } = configuredName(instance);
  const hasLabels = SCHEMAS[instance.heading.kind].keys.includes("labels");
  return {
    override,
    lostIn: failed || (instance.broken && "connection" in instance.written) ? instance.site.document : undefined,
    place: connection && (connection.servers ? { profile, servers: connection.servers } : { profile }),
    serverName: String(override.config.name ?? name ?? instance.name),
    labelling: hasLabels
      ? labelling(instance.inherited, instance.heading.labels, override.labels)
      : labelling([], {}, {}),
    ...instance,
  };
}

/** `config.name`, ahead of the rest of the config, whose reading reports any fault in it. */
function configuredName({ written, reader }: Instance): { name?: string; failed: boolean } {
  let failed = false;
  const quiet = new Reader(() => {
    failed = true;
  }, reader.scope);
  const config = quiet.compute(written.config, "");
  if (!isObject(config)) return { failed };
  const name = isTemplate(written.config) ? config.name : quiet.compute(config.name, "");
  if (name === undefined || name === null) return { failed };
  return typeof name === "object" || serverNameFault(String(name)) ? { failed: true } : { name: String(name), failed };
}
