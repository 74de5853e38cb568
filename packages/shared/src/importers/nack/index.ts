import type { ImportRequest } from "../../contract/index.ts";
import { type Config, objectsIn, textsIn } from "../../fields/index.ts";
import { equal, isObject, type Json, type JsonObject, listSome, own, parseJson } from "../../values/index.ts";
import { carryConfig } from "../carry.ts";
import { Fields } from "../fields.ts";
import { type Described, type Findings, type Found, mapOf, type Note, textOf, unreadable } from "../found.ts";
import { API_GROUP } from "./kubernetes.ts";
import { bucketStream, consumerConfig, specTypes, streamConfig } from "./specs.ts";

/** The kinds that become resources: the key of each one's name, and where control-loop keeps its live config. */
const KINDS: Record<string, { nameKey: string; state: string }> = {
  Stream: { nameKey: "name", state: "stream.nats.io/state" },
  Consumer: { nameKey: "durableName", state: "consumer.nats.io/state" },
  KeyValue: { nameKey: "bucket", state: "kv.nats.io/state" },
  ObjectStore: { nameKey: "bucket", state: "objectstore.nats.io/state" },
};

/** Reads the resources of NACK, the NATS controller for Kubernetes. */
export function findInNack(values: Json[], controller: ImportRequest["controller"]): Findings {
  const objects = values.flatMap(unwrap);
  const ours = objects.filter(isNack);
  if (ours.length === 0) {
    throw unreadable(
      `No resource here has an apiVersion that starts with ${API_GROUP}. For a chart, send what \`helm template\` prints; for a kustomization, what \`kubectl kustomize\` does.`,
    );
  }
  const findings: Findings = { found: [], warnings: [] };
  const skip = (detail: string) => findings.warnings.push({ code: "skipped", detail });
  const others = objects.filter((object) => !isNack(object)).map(labelOf);
  if (others.length > 0) skip(`These are not NACK's, and are left out: ${listSome(others, 20)}.`);
  if (objects.some(({ kind, patches }) => kind === "Kustomization" || patches)) {
    const detail = "A kustomization's patches are not applied here. Import what `kubectl kustomize FOLDER` prints.";
    findings.warnings.push({ code: "assumed", detail });
  }

  const shown = ours.some((object) => stateOf(object) || object.kind === "KeyValue" || object.kind === "ObjectStore");
  const controlLoop = controller ? controller === "control-loop" : shown;
  for (const object of ours) {
    const kind = own(KINDS, textOf(object.kind));
    const spec = mapOf(object.spec);
    const missing = [kind?.nameKey ?? "", ...(object.kind === "Consumer" ? ["streamName"] : [])].find(
      (key) => !textOf(spec[key]),
    );
    const label = labelOf(object);
    if (object.kind === "Account") skip(`${label} is left out: it is a login. Enter it as a connection profile.`);
    else if (!kind) skip(`${label} is left out: Headgate has no such kind.`);
    else if (missing)
      skip(`${label} is left out: it has no spec.${missing}, and NACK never uses metadata.name for that.`);
    else findings.found.push(convert(object, controlLoop, controller === undefined));
  }
  return findings;
}

export const holdsNack = (values: Json[]) => values.flatMap(unwrap).some(isNack);

function unwrap(value: Json): JsonObject[] {
  const object = mapOf(value);
  if (!textOf(object.kind).endsWith("List") || !("items" in object)) return [object];
  // The items of a typed list may leave their own type out.
  const type = { apiVersion: textOf(object.apiVersion), kind: textOf(object.kind).slice(0, -"List".length) };
  return objectsIn(object.items).flatMap((item) => unwrap({ ...type, ...item }));
}

function isNack(object: JsonObject): boolean {
  return textOf(object.apiVersion).startsWith(API_GROUP);
}

function labelOf({ kind, metadata }: JsonObject): string {
  const { namespace, name } = mapOf(metadata);
  const path = [namespace, name].map(textOf).filter(Boolean).join("/");
  return `${textOf(kind) || "A document with no kind"} ${path}`.trim();
}

function stateOf({ kind, metadata }: JsonObject): Config | undefined {
  const text = mapOf(mapOf(metadata).annotations)[own(KINDS, textOf(kind))?.state ?? ""];
  try {
    const state = parseJson(textOf(text));
    return isObject(state) && (state.name || state.durable_name) ? state : undefined;
  } catch {
    return undefined;
  }
}

function convert(object: JsonObject, controlLoop: boolean, guessed: boolean): Found {
  const notes: Note[] = [];
  const source = mapOf(object.spec);
  const spec = new Fields(source, specTypes(textOf(object.kind)), notes);
  const namespace = textOf(mapOf(object.metadata).namespace);
  const found: Found = {
    ...fromSpec(textOf(object.kind), spec, controlLoop),
    ...accountOf(spec, namespace),
    label: labelOf(object),
    keep: spec.get("preventDelete") === true,
    frozen: spec.get("preventUpdate") === true,
    notes,
    source,
    faults: spec.faults,
  };
  for (const key of ["creds", "nkey", "tls", "tlsFirst"]) spec.drop(key, "it belongs in the connection profile");
  spec.dropUnread("NACK has no such field, so it never took effect");

  const notice = (detail: string) => notes.push({ code: "notice", detail });
  if (found.frozen) notice("preventUpdate becomes ignore, so its config is set on creation and then left alone.");
  const conditions = objectsIn(mapOf(object.status).conditions);
  if (conditions.some(({ type, status }) => type === "Ready" && /^false$/i.test(textOf(status)))) {
    notice("It is not Ready in Kubernetes, so its spec may never have been applied. Read the plan with care.");
  }
  const state = stateOf(object);
  if (state) return withState(found, state);
  if (guessed && object.kind === "Stream" && spec.get("maxAge") === undefined) {
    // Naming 365 days on a guess could discard messages. Left out, it stays as the server has it.
    delete found.config.max_age;
    notes.push({
      code: "assumed",
      detail:
        'It has no maxAge, which is unlimited under the legacy controller and 365 days under control-loop. max_age is left out, so the server\'s value stays. Import with "controller" set to write it down.',
    });
  }
  return found;
}

function fromSpec(kind: string, spec: Fields, controlLoop: boolean): Described {
  if (kind === "Stream")
    return { kind: "stream", name: textOf(spec.get("name")), config: streamConfig(spec, controlLoop) };
  if (kind !== "Consumer")
    return { kind: "stream", ...bucketStream(kind === "KeyValue" ? "kv" : "object-store", spec) };
  const [name, stream] = [textOf(spec.get("durableName")), textOf(spec.get("streamName"))];
  return { kind: "consumer", name, stream, config: consumerConfig(spec) };
}

function accountOf(spec: Fields, namespace: string): Pick<Found, "account" | "within"> {
  const [name, domain] = [textOf(spec.get("account")), textOf(spec.get("jsDomain"))];
  // An address may hold a password.
  const hosts = textsIn(spec.get("servers")).map((server) => server.replace(/^.*(@|:\/\/)/, ""));
  const account = [name ? [namespace, name].filter(Boolean).join("/") : hosts.sort()[0], domain].filter(Boolean);
  if (hosts.length > 0)
    spec.notes.push({ code: "dropped", detail: "servers is left out: it belongs in the connection profile." });
  spec.drop("jsDomain", "set it as the connection profile's domain");
  return { account: account.join("/"), within: [name, namespace].filter(Boolean) };
}

/** Control-loop updates on top of the live config, so what it last saw there outranks the spec. */
function withState(found: Found, state: Config): Found {
  const [wanted = {}, live = {}] = [found.config, state].map((config) =>
    carryConfig({ ...found, config, notes: [], source: undefined }),
  );
  const differing = Object.keys(wanted).filter((key) => !equal(wanted[key], live[key]));
  if (differing.length > 0) {
    found.notes.push({
      code: "notice",
      detail: `The state that NACK last saw on the server differs from the spec in ${listSome(differing, 20)}. The server's values are taken.`,
    });
  }
  // A spec that cannot be read leaves no gap here, but for what only the spec says.
  const faults = found.faults?.filter(({ key }) => key.startsWith("prevent"));
  for (const { detail } of found.faults?.filter((fault) => !faults?.includes(fault)) ?? [])
    found.notes.push({ code: "notice", detail: `${detail} The server's value is taken.` });
  return { ...found, config: state, source: undefined, faults };
}
