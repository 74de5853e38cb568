// A tenant's definitions, and the random edits that a chain makes to them.
import { FIELD_TABLES } from "@headgate/shared/kinds";
import { entryKeyOf, kindOf, LEAVES, namesOf, PLACES, READERS, rootOf, SLOTS, slotOf, VIA } from "./names.ts";
import type { Random } from "./random.ts";
import { assign, FIELDS, harmonise, type Leaf, nameOfLeaf, type Setting, unset } from "./values.ts";

export const parentOf = ({ stream, bucket }) => stream ?? bucket;
export const slotOfDefinition = (each) => slotOf(parentOf(each) ?? each.name);
export const addressOf = (each) => `${each.kind}/${parentOf(each) ? `${parentOf(each)}.` : ""}${each.name}`;
const serverNameOf = ({ name, config }) => config.name ?? name;

/** Numbers and choices change what a server does more often than texts and flags do. */
function weightOf({ kind, path }: Leaf) {
  const { type } = FIELD_TABLES[kind][path[0]];
  if (path.length > 1) return ["mirror", "sources"].includes(path[0]) ? 1 : 2;
  return { duration: 8, integer: 6, size: 6, enum: 6, list: 6 }[type] ?? 3;
}

export class Draft {
  /** What was done, in words, and which fields were drawn. */
  readonly edits: string[] = [];
  readonly fields: { name: string; slot: string }[] = [];
  readonly resources;

  constructor(
    resources,
    readonly random: Random,
    readonly clustered: boolean,
  ) {
    this.resources = structuredClone(resources);
  }

  get holders() {
    return this.resources.filter((each) => !parentOf(each));
  }

  holder(slot: string) {
    return this.holders.find(({ name }) => slotOf(name) === slot);
  }

  /** A chain's first definitions: a stream with readers, and one or two more things. */
  begin() {
    const { random } = this;
    this.add("A");
    for (const slot of random.pick([["B"], ["C"], ["C"], ["k"], ["o"], ["B", "k"]])) this.add(slot);
    const copy = this.holder("C");
    if (copy) this.change({ kind: "stream", path: [random.pick(["mirror", "sources"]), "name"] }, copy);
  }

  add(slot: string) {
    const { random } = this;
    const kind = kindOf(slot);
    const config = this.clustered ? { num_replicas: random.pick([1, 3, 3]) } : {};
    const holder = { kind, name: slot, config, protect: random.chance(0.35) };
    if (random.chance(0.5)) holder.onReplace = "migrate";
    if (random.chance(0.15)) holder.onRemove = "keep";
    if (kind === "kv") config.history = random.pick([1, 5, 64]);
    this.resources.push(holder);
    this.edits.push(`add ${addressOf(holder)}`);
    if (kind === "kv" && random.chance(0.4)) this.#entryIn(holder);
    if (kind !== "stream") return holder;

    config.subjects = [`${rootOf(slot)}.*`];
    config.retention = random.pick(slot === "C" ? ["limits"] : ["limits", "interest", "interest", "workqueue"]);
    if (random.chance(0.15)) Object.assign(config, { discard: "new", max_msgs: random.pick([3, 40]) });
    if (random.chance(0.25)) config.allow_msg_ttl = true;
    for (const share of slot === "C" ? [0.3] : [0.9, 0.4]) if (random.chance(share)) this.addConsumer(holder);
    return holder;
  }

  addConsumer(holder) {
    const { random } = this;
    const others = this.#within(holder, "consumer");
    const name = READERS.find((free) => !others.some((other) => other.name[0] === free));
    if (!name) return random.pick(others);
    const config = {};
    if (holder.config.retention === "workqueue" || random.chance(0.3)) {
      config.filter_subject = `${this.#rootIn(holder)}.${LEAVES[READERS.indexOf(name)]}`;
    }
    if (random.chance(0.35)) config.max_deliver = random.pick([1, 2]);
    const consumer = { kind: "consumer", stream: holder.name, name, config };
    this.resources.push(consumer);
    this.edits.push(`add ${addressOf(consumer)}`);
    return consumer;
  }

  /** Changes that field, in a resource that is made for it if there is none. */
  change(leaf: Leaf, target = this.#target(leaf)) {
    const { kind, path } = leaf;
    const setting = this.#setting(target);
    const removed = this.random.chance(0.35) && unset(FIELD_TABLES[kind], target.config, path);
    if (!removed) assign(FIELD_TABLES[kind], target.config, path, setting);
    harmonise(kind, target.config, path[0], setting);
    if (target.config.mirror_direct) this.#originOf(target).config.allow_direct = true;
    // No server migrates a copy.
    if ((target.config.mirror || target.config.sources) && this.random.chance(0.8)) delete target.onReplace;
    this.fields.push({ name: nameOfLeaf(leaf), slot: slotOfDefinition(target) });
    this.edits.push(`${addressOf(target)} ${path.join(".")} → ${JSON.stringify(target.config[path[0]]) ?? "unset"}`);
  }

  changeAny(target = this.random.pick(this.resources)) {
    const own = FIELDS.filter(({ kind }) => kind === target.kind);
    const set = own.filter(({ path }) => path[0] in target.config);
    this.change(this.random.weighted(set.length > 0 && this.random.chance(0.2) ? set : own, weightOf), target);
  }

  create() {
    const vacant = Object.values(SLOTS)
      .flat()
      .filter((slot) => !this.holder(slot));
    const streams = this.holders.filter(({ kind }) => kind === "stream");
    if (streams.length > 0 && (this.holders.length > 3 || this.random.chance(0.5))) {
      this.addConsumer(this.random.pick(streams));
    } else if (vacant.length > 0) this.add(this.random.pick(vacant));
  }

  remove(target = this.random.pick(this.resources.filter(({ onRemove }) => onRemove !== "keep"))) {
    if (!target) return this.changeAny();
    const gone = parentOf(target) ? [target] : [target, ...this.#within(target)];
    for (const each of gone) this.resources.splice(this.resources.indexOf(each), 1);
    this.edits.push(`remove ${addressOf(target)}`);
  }

  /** A change that NATS cannot make in place, with or without the messages. */
  replace(onReplace: "migrate" | "recreate") {
    const target = this.random.pick(this.holders);
    const { kind, config } = target;
    target.onReplace = onReplace;
    this.edits.push(`${addressOf(target)} onReplace → ${onReplace}`);
    const way = this.random.pick(["storage", "name", "connection", kind === "stream" ? "retention" : "storage"]);
    if (way === "connection") {
      target.connection = PLACES.find((place) => place !== (target.connection ?? PLACES[0]));
    } else if (way === "retention") {
      config.retention = config.retention === "workqueue" ? this.random.pick(["limits", "interest"]) : "workqueue";
    } else return this.change({ kind, path: [way] }, target);
    this.edits.push(`${addressOf(target)} ${way} → ${target[way] ?? config[way]}`);
  }

  /** Another address for the same object. */
  move() {
    // An entry has no name but its key.
    const target = this.random.pick(this.resources.filter(({ bucket }) => !bucket));
    const [from, within] = [addressOf(target), target.stream ? [] : this.#within(target)];
    target.config.name = serverNameOf(target);
    target.name = target.name.endsWith("m") ? target.name.slice(0, -1) : `${target.name}m`;
    for (const each of within) each[each.bucket ? "bucket" : "stream"] = target.name;
    this.edits.push(`move ${from} to ${addressOf(target)}`);
  }

  toggleProtection() {
    const target = this.random.pick(this.holders);
    target.protect = !target.protect;
    this.edits.push(`${addressOf(target)} protect → ${target.protect}`);
  }

  #within(holder, kind?: string) {
    return this.resources.filter((each) => parentOf(each) === holder.name && each.kind === (kind ?? each.kind));
  }

  #target({ kind, path }: Leaf) {
    const { random } = this;
    if (kind === "kv-entry") return this.#entryIn(this.holder("k") ?? this.add("k"));
    const copies = kind === "source" || ["mirror", "sources", "mirror_direct"].includes(path[0]);
    const slots = (SLOTS[kind] ?? SLOTS.stream).slice(copies ? 1 : 0);
    const slot = random.pick(slots.filter((each) => this.holder(each))) ?? slots[0];
    const holder = this.holder(slot) ?? this.add(slot);
    if (SLOTS[kind]) return holder;
    const own = random.pick(this.#within(holder, kind).filter(({ name }) => name !== VIA));
    if (own || kind === "consumer") return own ?? this.addConsumer(holder);
    const name = serverNameOf(this.#originOf(holder));
    const source = { kind, stream: holder.name, name, config: {} };
    if (holder.config.mirror) holder.config.subjects = [`${rootOf(slot)}.*`];
    delete holder.config.mirror;
    delete holder.config.sources;
    this.resources.push(source);
    this.edits.push(`add ${addressOf(source)}`);
    return source;
  }

  #entryIn(holder) {
    const [own] = this.#within(holder);
    if (own) return own;
    const entry = { kind: "kv-entry", bucket: holder.name, name: entryKeyOf(holder.name), config: { value: "first" } };
    this.resources.push(entry);
    this.edits.push(`add ${addressOf(entry)}`);
    return entry;
  }

  /** The first of a kind is copied by the others, and copies the second. */
  #originOf({ kind, name }) {
    const slot = SLOTS[kind].find((each) => each !== slotOf(name));
    return this.holder(slot) ?? this.add(slot);
  }

  #rootIn(holder) {
    const slot = slotOf(holder.config.mirror?.name ?? holder.name);
    return rootOf(slot, serverNameOf(holder));
  }

  #setting(target): Setting {
    const slot = slotOfDefinition(target);
    const holder = this.holder(slot) ?? this.add(slot);
    const outlet = `out.${slot}.${target.name[0]}`;
    const own: Setting = {
      random: this.random,
      clustered: this.clustered,
      outlet,
      root: target.kind === "consumer" ? this.#rootIn(holder) : rootOf(slot, serverNameOf(holder)),
      names: namesOf(target.name[0]).filter((name) => name !== serverNameOf(target)),
      origin: () => {
        const origin = this.#originOf(holder);
        return { ...own, root: rootOf(slotOf(origin.name), serverNameOf(origin)), names: [serverNameOf(origin)] };
      },
      via: () => {
        const origin = this.#originOf(holder);
        const config = {
          ack_policy: "flow_control",
          idle_heartbeat: 1_000_000_000,
          deliver_subject: `${VIA}.${slotOf(origin.name)}`,
        };
        if (origin.kind === "stream" && !this.#within(origin).some(({ name }) => name.startsWith(VIA))) {
          this.resources.push({ kind: "consumer", stream: origin.name, name: VIA, config });
        }
        return { name: VIA, deliver_subject: config.deliver_subject };
      },
    };
    return target.kind === "source" ? own.origin() : own;
  }
}
