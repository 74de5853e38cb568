import { type Config, objectsIn, serverDoes } from "../../fields/index.ts";
import type { Behaviour, Pair } from "../../plan/index.ts";
import { type Int, own, SECOND } from "../../values/index.ts";
import { SCHEMAS } from "../registry.ts";
import { namedWithSources } from "../source/joining.ts";
import { streamFields } from "./fields.ts";
import { asLeftOpen, isParked } from "./intake.ts";
import type { AccountInfo, TierLimits } from "./questions.ts";
import { streamSchema } from "./schema.ts";

const DUPLICATE_WINDOW = 120 * SECOND;

export const streamBehaviour: Behaviour = {
  table: streamFields,
  constraints: streamSchema.constraints,
  hasMetadata: true,
  defaults: {},
  leftToPeople: [],
  yields: ["duplicate_window", "subjects", "allow_rollup_hdrs"],
  named: namedWithSources,
  beforeRun: (raw, readBack) => (isParked(raw) ? asLeftOpen(raw, readBack) : undefined),
  // A local mirror has its origin's.
  isFixed: (key, { mirror }) =>
    key === "mirror_direct" ? mirror !== undefined && !objectsIn(mirror)[0]?.external : undefined,
  // A cluster moves it apart from its consumers, and drops its messages on a server that has none of them.
  unsafeInPlace: (_before, { retention, placement }, { clustered }) =>
    clustered && retention === "interest" && placement ? ["placement"] : [],

  complete(given, { name, version, clustered }) {
    const config = { ...given };
    if (!config.subjects && !config.mirror && !config.sources) config.subjects = [name];
    if (
      !config.duplicate_window &&
      !config.mirror &&
      !(config.sources && serverDoes(version, "leavesSourcesWithoutDuplicateWindow"))
    ) {
      config.duplicate_window =
        config.max_age && (config.max_age as Int) < DUPLICATE_WINDOW ? config.max_age : DUPLICATE_WINDOW;
    }
    if (config.mirror && clustered && serverDoes(version, "dropsMirrorsDuplicateWindow"))
      delete config.duplicate_window;
    if (!config.mirror) delete config.mirror_direct;
    if (config.subject_delete_marker_ttl) config.allow_msg_ttl = true;
    if (config.subject_delete_marker_ttl || config.allow_msg_schedules) config.allow_rollup_hdrs = true;
    if (config.sealed) {
      Object.assign(config, { discard: "new", deny_delete: true, deny_purge: true });
      delete config.max_age;
      delete config.allow_rollup_hdrs;
    }
    return config;
  },
};

/** The mirror and sources of a stream. */
export function originsOf(config: Config | undefined): Config[] {
  return config?.mirror || config?.sources ? objectsIn(config.mirror ?? config.sources) : [];
}

/** Those that are streams of the same account. */
export function localOriginsOf(config: Config | undefined): Config[] {
  return originsOf(config).filter((origin) => !origin.external);
}

/** The subjects that an origin entry copies. */
export function originFilters(origin: Config): string[] {
  const transforms = objectsIn(origin.subject_transforms);
  return transforms.length > 0
    ? transforms.map(({ src }) => String(src ?? ">"))
    : [String(origin.filter_subject ?? ">")];
}

export function replicasOf(config: Config): number {
  return Number(config.num_replicas ?? 1);
}

/** An account either has one set of limits, or one for each replica count. */
export function tierOf(info: AccountInfo, stream: Config): string {
  return info.tiers && Object.keys(info.tiers).length > 0 ? `R${replicasOf(stream)}` : "";
}

export function limitsFor(info: AccountInfo, stream: Config): TierLimits | undefined {
  const tier = tierOf(info, stream);
  return tier ? own(info.tiers, tier)?.limits : info.limits;
}

/** Buckets are streams too. */
export const isStream = ({ definition }: Pair) => SCHEMAS[definition.kind].holdsMessages;
