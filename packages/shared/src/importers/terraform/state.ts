import { objectsIn } from "../../fields/index.ts";
import { type Json, type JsonObject, stringifyJson } from "../../values/index.ts";
import { mapOf, textOf, unreadable } from "../found.ts";

/** One instance of a managed resource, from either form of state. */
export interface Instance {
  type: string;
  address: string;
  module: string;
  /** Empty for the default provider; undefined in the form that does not record it. */
  alias: string | undefined;
  attributes: JsonObject;
  /** The attributes that Terraform keeps out of its own output. */
  sensitive: string[];
  deposed: boolean;
  tainted: boolean;
}

/** Reads a state file, or what `terraform show -json` prints. */
export function instancesIn(value: Json): Instance[] {
  const state = mapOf(value);
  const pull = "Send what `terraform state pull` or `tofu state pull` prints.";
  if ("encrypted_data" in state) throw unreadable("This state is encrypted. Send what `tofu show -json` prints.");
  if ("planned_values" in state) throw unreadable(`This is a saved plan, not state. ${pull}`);
  if ("format_version" in state) return inModule(mapOf(mapOf(state.values).root_module));
  if (state.version === 4) return objectsIn(state.resources).filter(isManaged).flatMap(inResource);
  if ("backend" in state) throw unreadable(`This file only points to a backend, which holds the state. ${pull}`);
  throw unreadable(`This is not Terraform state of version 4, nor the output of \`terraform show -json\`. ${pull}`);
}

const isManaged = (resource: JsonObject) => resource.mode !== "data";

function inResource(resource: JsonObject): Instance[] {
  const [type, module] = [textOf(resource.type), textOf(resource.module)];
  return objectsIn(resource.instances).map((instance) => {
    const index = (instance.index_key ?? null) === null ? "" : `[${stringifyJson(instance.index_key)}]`;
    // provider["SOURCE"].ALIAS, perhaps inside a module; OpenTofu's provider for_each puts it on each instance.
    const [, owner = "", alias = ""] =
      /^(?:(.*?)\.)?provider\["[^"]*"\]\.?(.*)$/.exec(textOf(instance.provider ?? resource.provider)) ?? [];
    return {
      type,
      address: [module, type, textOf(resource.name) + index].filter(Boolean).join("."),
      module,
      alias: [owner, alias].filter(Boolean).join("."),
      attributes: mapOf(instance.attributes),
      // Each is a path, as a list of steps.
      sensitive: (Array.isArray(instance.sensitive_attributes) ? instance.sensitive_attributes : []).map((path) =>
        textOf(objectsIn(path)[0]?.value),
      ),
      deposed: Boolean(instance.deposed),
      tainted: instance.status === "tainted",
    };
  });
}

function inModule(module: JsonObject): Instance[] {
  const own = objectsIn(module.resources)
    .filter(isManaged)
    .map((resource) => ({
      type: textOf(resource.type),
      address: textOf(resource.address),
      module: textOf(module.address),
      alias: undefined,
      attributes: mapOf(resource.values),
      sensitive: Object.entries(mapOf(resource.sensitive_values)).flatMap(([key, marked]) =>
        marked === true ? key : [],
      ),
      deposed: Boolean(resource.deposed_key),
      tainted: resource.tainted === true,
    }));
  return [...own, ...objectsIn(module.child_modules).flatMap(inModule)];
}
