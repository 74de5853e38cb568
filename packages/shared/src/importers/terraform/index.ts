import { streamNameOf } from "../../kinds/index.ts";
import { type Json, listSome } from "../../values/index.ts";
import { Fields } from "../fields.ts";
import { type Described, type Findings, type Found, type Note, textOf } from "../found.ts";
import { attributeTypes, bucketStream, consumerConfig, streamConfig } from "./attributes.ts";
import { type Instance, instancesIn } from "./state.ts";

/** Reads the state that Terraform or OpenTofu keeps for the JetStream provider. */
export function findInTerraform(values: Json[]): Findings {
  const instances = values.flatMap(instancesIn);
  const findings: Findings = { found: [], warnings: [] };
  const skip = (detail: string) => findings.warnings.push({ code: "skipped", detail });
  const others = new Set<string>();
  const unplaced = new Map<Found, string>();
  for (const instance of instances) {
    const { type, address } = instance;
    const found = convert(instance);
    if (!type.startsWith("jetstream_")) others.add(type);
    else if (instance.deposed) skip(`A deposed copy of ${address} is left out: Terraform was about to destroy it.`);
    else if (!found) skip(`${address} is left out: Headgate has no such kind.`);
    else {
      findings.found.push(found);
      if (instance.alias === undefined) unplaced.set(found, instance.module);
    }
  }
  if (others.size > 0) skip(`Other providers' resources are left out: ${listSome([...others], 20)}.`);
  placeByModule(unplaced, findings);
  if (findings.found.some(({ kind, config }) => kind === "kv-entry" && config.value)) {
    const detail =
      "The entries' values stand in the manifest, which every viewer of the tenant can read. Take out those that are secrets.";
    findings.warnings.push({ code: "notice", detail });
  }
  findings.warnings.push({
    code: "notice",
    detail:
      findings.found.length === 0
        ? "The state holds no stream, consumer or bucket."
        : "State holds neither the provider's login nor lifecycle.prevent_destroy. Enter the login as a connection profile, and add protect: true where you had prevent_destroy.",
  });
  return findings;
}

function convert(instance: Instance): Found | undefined {
  const notes: Note[] = [];
  const attributes = new Fields(instance.attributes, attributeTypes(instance.type), notes);
  const resource = fromAttributes(instance.type, attributes);
  if (!resource) return undefined;
  attributes.get("id");
  attributes.dropUnread("Headgate does not know this attribute");
  if (resource.kind === "kv-entry" && instance.sensitive.includes("value")) {
    resource.config = {};
    notes.push({ code: "dropped", detail: "Its value is sensitive, so it is left out, and left to applications." });
  }
  if (instance.tainted) {
    notes.push({
      code: "notice",
      detail: "It is tainted, so it may be incomplete on the server. Read the plan with care.",
    });
  }
  const modules = [...instance.module.matchAll(/module\.[\w-]+(\[[^\]]*\])?/g)];
  const within = modules.map((match) => instance.module.slice(0, match.index + match[0].length));
  return {
    ...resource,
    label: instance.address,
    account: instance.alias ?? "",
    within,
    notes,
    source: instance.attributes,
    faults: attributes.faults,
  };
}

function fromAttributes(type: string, attributes: Fields): Described | undefined {
  const text = (key: string) => textOf(attributes.get(key));
  switch (type) {
    case "jetstream_stream":
      return { kind: "stream", name: text("name"), config: streamConfig(attributes) };
    case "jetstream_kv_bucket":
      return { kind: "stream", ...bucketStream("kv", attributes) };
    case "jetstream_obj_bucket":
      return { kind: "stream", ...bucketStream("object-store", attributes) };
    case "jetstream_consumer": {
      const stream = text("stream_id").replace(/^JETSTREAM_STREAM_/, "");
      return { kind: "consumer", name: text("durable_name"), stream, config: consumerConfig(attributes) };
    }
    case "jetstream_kv_entry":
      attributes.get("revision");
      return {
        kind: "kv-entry",
        name: text("key"),
        stream: streamNameOf("kv", text("bucket")),
        config: { value: text("value") },
      };
    default:
      return undefined;
  }
}

/** `show -json` loses provider aliases. A stream's name that repeats proves several accounts, and modules stand in. */
function placeByModule(modules: Map<Found, string>, { warnings }: Findings): void {
  const names = [...modules.keys()].filter((found) => found.kind === "stream").map((found) => found.name);
  if (new Set(names).size === names.length) return;
  for (const [found, module] of modules) found.account = module;
  warnings.push({
    code: "assumed",
    detail:
      "Stream names repeat, and `show -json` does not say which provider alias made each, so every module is taken as one NATS account. The state file, from `terraform state pull`, does say.",
  });
}
