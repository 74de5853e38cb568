import type { ResourceDetail } from "../contract/index.ts";
import { type Config, valueIn } from "../fields/index.ts";
import { bucketPath, isBucket } from "../kinds/index.ts";
import { behaviourOf, PLANNERS } from "../kinds/planning.ts";
import { changesOf, inputsOf, isDefinedValue, normalOf, sameValue, targetOf, type ValueOrigin } from "../plan/index.ts";
import { type Documents, lineOf } from "../resolve/index.ts";
import type { Json } from "../values/index.ts";
import { dependentsOf } from "./dependents.ts";
import type { Surveyed } from "./resources.ts";

/** Desired beside live for one resource, with where each value comes from. */
export function detailOf(surveyed: Surveyed, all: Surveyed[], documents: Documents): ResourceDetail {
  const { resource, item, live } = surveyed;
  const desired = resource.kind === "source" ? undefined : item?.desired;
  const isBacking = resource.kind === "stream" && resource.parent !== undefined;
  const values = resource.kind === "source" ? sourceValues(surveyed) : configValues(surveyed, isBacking);
  return {
    ...resource,
    dependents: dependentsOf(surveyed, all),
    definedAt: desired?.site ? { ...desired.site, line: lineOf(documents, desired.site) } : null,
    values: [...values, ...otherDrift(surveyed, values)],
    labelLayers: (isBacking ? desired?.backing?.labelling : desired?.labelling)?.layers ?? [],
    liveConfig: live?.info.config ?? null,
  };
}

/** Labels and the owner mark drift too, though they are no fields of the config. */
function otherDrift({ resource, item }: Surveyed, shown: ResourceDetail["values"]): ResourceDetail["values"] {
  const change =
    item && resource.action && changesOf(item, PLANNERS).find(({ address }) => address === resource.address);
  return (change?.fields ?? [])
    .filter(({ path, drift }) => drift && !shown.some((value) => value.path === path))
    .map(({ path, before, after }) => ({ path, desired: after, live: before, drift: true, origin: "definition" }));
}

function sourceValues({ resource, item }: Surveyed): ResourceDetail["values"] {
  const joined = [...(item?.definition.joined ?? []), ...(item?.record?.definition.joined ?? [])];
  const entry = joined.find(({ address }) => address === resource.address)?.entry ?? {};
  const live = ((item?.found?.config.sources ?? []) as Config[]).find(({ name }) => name === entry.name);
  const drift = resource.state === "drifted";
  return Object.entries(entry).map(([path, desired]) => ({
    path,
    desired,
    live: live?.[path] ?? null,
    drift,
    origin: "definition",
  }));
}

function configValues({ resource, item, live }: Surveyed, isBacking: boolean): ResourceDetail["values"] {
  const kind = item?.definition.kind ?? (resource.kind === "source" ? "stream" : resource.kind);
  const behaviour = behaviourOf(kind);
  const actual = live && normalOf(behaviour, live.info.config);
  const origins = new Map<string, ValueOrigin>();
  if (item?.desired && item.account) targetOf(inputsOf(item, item.account, item.found && actual), origins);
  // Without an answer from the server, only what the definition names is known.
  const wanted = item?.desired && (item.target?.config ?? item.definition.named);

  const held = item?.desired?.restoredOver;

  return Object.keys(behaviour.table).flatMap((key) => {
    const renamed = isBucket(kind) ? bucketPath(kind, key) : key;
    const path = isBacking ? key : renamed;
    if (!path || key === "name" || (wanted && !item?.target && !(key in wanted))) return [];
    const decidedByBucket =
      isBacking &&
      !item?.desired?.backing?.named.includes(key) &&
      (renamed !== undefined || key in (item?.definition.named ?? {}));
    const origin = origins.get(key) ?? (wanted && key in wanted && !item?.target ? "definition" : "default");
    return {
      path,
      desired: wanted ? valueIn(behaviour.table, wanted, key) : null,
      live: actual ? valueIn(behaviour.table, actual, key) : null,
      drift: Boolean(
        actual &&
          !resource.mishap &&
          item?.record?.created &&
          origin !== "ignored" &&
          !sameValue(behaviour, key, actual[key], item.record.readBack[key]) &&
          !sameValue(behaviour, key, actual[key], wanted?.[key]),
      ),
      defined: held && key in held ? valueIn(behaviour.table, held, key) : undefined,
      origin: !wanted
        ? "live"
        : decidedByBucket
          ? "bucket"
          : item?.desired?.overridden?.includes(key)
            ? "override"
            : origin,
    };
  });
}

/** For those who may not look at messages: without the values that no definition gave. */
export function withoutPrivateValues(detail: ResourceDetail, { item }: Surveyed): ResourceDetail {
  if (!item || !Object.values(item.behaviour.table).some((field) => field.private)) return detail;
  const values = detail.values.map((value) => {
    const shown = (each: Json) =>
      isDefinedValue(value.path, each, item.definition, item.record?.definition) ? each : null;
    const [desired, live] = [shown(value.desired), shown(value.live)];
    return desired === value.desired && live === value.live ? value : { ...value, desired, live, hidden: true };
  });
  return { ...detail, values, liveConfig: null };
}
