import { DOCUMENT_NAME, type Place } from "../contract/index.ts";
import { checkTemplate, OVERHEAD, type Scope, weighWritten } from "../expressions/index.ts";
import {
  type Config,
  describe,
  type FieldTable,
  type FieldType,
  ignorableIn,
  isTemplate,
  type Reading,
  readConfig,
  readItem,
  readValue,
  spreadKeys,
} from "../fields/index.ts";
import { BadValue, childPointer, isInt, isObject, type Json, type JsonObject, quote } from "../values/index.ts";
import { unknownKey } from "./shape.ts";

export type OwnLabels = Record<string, string | false>;

export interface Selector {
  name?: string;
  labels: OwnLabels;
}

/** It brings the evaluator along, so that checking a document does not load one. */
export interface RenderingScope extends Scope {
  render(text: string, scope: Scope): Json;
}

export type Report = (pointer: string, detail: string, key?: string) => void;

const TEXT: FieldType = { type: "string" };
const SERVER_ADDRESS = /^((nats|tls):\/\/)?([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?\/?$/;

/**
 * Reads the parts of a definition. With a scope it evaluates their expressions; without one, as when a
 * document is saved, it checks their syntax and gives undefined for what they would compute.
 */
export class Reader implements Reading {
  constructor(
    private readonly onFault: Report,
    readonly scope?: RenderingScope,
    /** The server names of the streams that a `select` matches. */
    private readonly select?: (selector: Selector) => { key: string; serverName: string }[],
  ) {}

  report(pointer: string, detail: string): void {
    this.onFault(pointer, detail, this.scope?.each?.key as string | undefined);
  }

  withEach({ key, value }: { key: string; value: Json }): Reader {
    if (!this.scope) return this;
    const { vars, tenant, meter, render, each: parent } = this.scope;
    // Spreading would take most of a large forEach's time.
    const each: JsonObject = parent ? { key, value, parent } : { key, value };
    return new Reader(this.onFault, { vars, tenant, meter, render, each }, this.select);
  }

  withSelect(select: Reader["select"]): Reader {
    return new Reader(this.onFault, this.scope, select);
  }

  /** For what an expression gave: text in it stays text. */
  private get literal(): Reading {
    return { report: (pointer, detail) => this.report(pointer, detail) };
  }

  /** A value as written, or what its expression gives. */
  compute(value: Json | undefined, pointer: string): Json | undefined {
    if (!isTemplate(value)) return value;
    try {
      if (this.scope) return this.scope.render(value, this.scope);
      checkTemplate(value);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.report(pointer, error.message);
    }
    return undefined;
  }

  template(text: string, type: FieldType, pointer: string): Json | undefined {
    const value = this.compute(text, pointer);
    // null leaves a field unset, as it does when it is typed.
    return value === undefined || (value === null && "help" in type)
      ? undefined
      : readValue(type, value, pointer, this.literal);
  }

  generator(written: Config, type: FieldType, pointer: string): Json[] {
    const itemPointer = childPointer(pointer, "item");
    if ("select" in written) return this.selected(written, type, pointer);
    this.keys(written, ["forEach", "item"], pointer);
    if (written.item === undefined) {
      this.report(pointer, 'A forEach in a list needs an "item".');
      return [];
    }
    const { item } = written;
    const readers = this.instances(written.forEach, childPointer(pointer, "forEach"));
    const values: Json[] = [];
    for (const reader of this.repeating(item, readers, pointer)) {
      if (this.scope?.meter.isSpent) return [];
      for (const value of readItem(type, item, itemPointer, reader)) values.push(value);
    }
    return values;
  }

  private selected(written: Config, type: FieldType, pointer: string): Json[] {
    const at = childPointer(pointer, "select");
    if (!/\/sources\/\d+(\/item)*$/.test(pointer)) this.report(at, "select can only stand in sources.");
    this.keys(written, ["select", "item"], pointer);
    const select = this.map(written.select, at, ["name", "labels"]);
    const item = this.map(written.item, childPointer(pointer, "item"));
    const selector = {
      name: this.text(select.name, childPointer(at, "name")),
      labels: this.labels(select.labels, childPointer(at, "labels")),
    };
    const matches = this.scope ? (this.select?.(selector) ?? []) : [{ key: "", serverName: "any" }];
    if (matches.length === 0) return [];
    if (!this.afford(matches.length * (OVERHEAD.instance + weighWritten(written.item)), at)) return [];
    return matches.flatMap(({ key, serverName }) => {
      const reader = this.withEach({ key, value: serverName });
      return readItem(type, { name: "any", ...item }, childPointer(pointer, "item"), reader)
        .filter(isObject)
        .map((source) => ({ ...source, name: serverName }));
    });
  }

  /** One reader for each item of a `forEach`; without a scope, one that stands for them all. */
  instances(forEach: Json | undefined, pointer: string): Reader[] {
    const items = isTemplate(forEach) ? this.compute(forEach, pointer) : this.computeDeep(forEach ?? null, pointer);
    const instances: Reader[] = [];
    if (Array.isArray(items)) {
      const seen = new Set<string>();
      for (const value of items) {
        if (typeof value !== "string" && !isInt(value)) {
          this.report(
            pointer,
            `A forEach list holds texts, but this one holds ${describe(value)}. Use a map to give each item a key.`,
          );
          break;
        }
        if (seen.has(String(value)))
          this.report(pointer, `forEach has the key ${quote(String(value))} twice. Keep one.`);
        else instances.push(this.withEach({ key: String(value), value }));
        seen.add(String(value));
      }
    } else if (isObject(items)) {
      for (const [key, value] of Object.entries(items)) instances.push(this.withEach({ key, value }));
    } else if (items !== undefined)
      this.report(pointer, `forEach needs a list or a map, but found ${describe(items)}.`);
    if (!this.scope) return [this];
    return this.afford(instances.length * OVERHEAD.instance, pointer) ? instances : [];
  }

  /** Gives `readers`, if the tenant can afford that each reads `written`. */
  repeating(written: Json, readers: Reader[], pointer: string): Reader[] {
    return readers.length > 0 && this.afford(readers.length * weighWritten(written), pointer) ? readers : [];
  }

  /** Loops inside loops multiply, so their work is paid for like an expression's. */
  private afford(steps: number, pointer: string): boolean {
    try {
      this.scope?.meter.spendOnTenant(steps);
      return true;
    } catch (error) {
      this.report(pointer, (error as BadValue).message);
      return false;
    }
  }

  private computeDeep(value: Json, pointer: string): Json {
    if (Array.isArray(value)) return value.map((item, index) => this.computeDeep(item, childPointer(pointer, index)));
    if (!isObject(value)) {
      const computed = this.compute(value, pointer);
      return computed === undefined ? value : computed;
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, this.computeDeep(item, childPointer(pointer, key))]),
    );
  }

  keys(written: JsonObject, known: readonly string[], pointer: string): void {
    for (const key in written)
      if (!known.includes(key)) this.report(childPointer(pointer, key), unknownKey(key, known));
  }

  /** A map as written, perhaps left out. */
  map(written: Json | undefined, pointer: string, known?: readonly string[]): JsonObject {
    if (written === undefined || written === null) return {};
    if (!isObject(written)) {
      this.report(pointer, `Expected a map, but found ${describe(written)}.`);
      return {};
    }
    if (known) this.keys(written, known, pointer);
    return written;
  }

  text(written: Json | undefined, pointer: string): string | undefined {
    return written === undefined || written === null
      ? undefined
      : (readValue(TEXT, written, pointer, this) as string | undefined);
  }

  texts(written: Json | undefined, pointer: string): string[] | undefined {
    if (written === undefined || written === null) return undefined;
    return readValue({ type: "list", item: TEXT }, written, pointer, this) as string[] | undefined;
  }

  choice<T extends string | boolean>(written: Json | undefined, values: readonly T[], pointer: string): T | undefined {
    const value = this.compute(written ?? undefined, pointer);
    if (value === undefined || values.includes(value as T)) return value as T | undefined;
    this.report(pointer, `Expected ${values.join(" or ")}, but found ${describe(value)}.`);
    return undefined;
  }

  config(table: FieldTable, written: Json | undefined, pointer: string): Config {
    const value = this.compute(written ?? undefined, pointer);
    return value === undefined ? {} : readConfig(table, value, pointer, isTemplate(written) ? this.literal : this);
  }

  labels(written: Json | undefined, pointer: string): OwnLabels {
    const labels: OwnLabels = {};
    for (const [key, given] of Object.entries(this.map(this.compute(written, pointer), pointer))) {
      const at = childPointer(pointer, key);
      const value = isTemplate(written) ? given : this.compute(given, at);
      if (key === "" || key === "__proto__" || /^(headgate\.|_nats)/.test(key)) {
        this.report(
          at,
          `The label ${quote(key)} is reserved, like all that start with "headgate." or "_nats". Use another key.`,
        );
      } else if (typeof value === "object") {
        this.report(at, `A label is text, or false to remove an inherited one, but found ${describe(value)}.`);
      } else if (value !== undefined) labels[key] = value === false ? false : String(value);
    }
    return labels;
  }

  ignore(written: Json | undefined, table: FieldTable, pointer: string): string[] {
    const fields = this.texts(written, pointer) ?? [];
    const known = fields.length > 0 ? ignorableIn(table) : [];
    for (const [index, field] of fields.entries()) {
      if (!known.includes(field)) this.report(childPointer(pointer, index), unknownKey(field, known));
    }
    return [...new Set(spreadKeys(table, fields))].sort();
  }

  /** `servers` that compute to nothing are an address that is not known yet. */
  connection(written: Json | undefined, pointer: string): Partial<Place> | undefined {
    const value = this.compute(written ?? undefined, pointer);
    if (value === undefined || value === null) return undefined;
    const reader = isTemplate(written) ? new Reader(this.onFault) : this;
    if (!isObject(value)) return { profile: reader.profile(value, pointer) };
    this.keys(value, ["profile", "servers"], pointer);
    const at = childPointer(pointer, "servers");
    const servers = reader.texts(value.servers, at);
    for (const [index, server] of (servers ?? []).entries()) {
      if (SERVER_ADDRESS.test(server)) continue;
      const detail = server.includes("@")
        ? "A server's address cannot hold a login. Put that in a connection profile."
        : `${quote(server)} is not a server's address. Write it like nats://host:4222 or tls://host:4222.`;
      this.report(childPointer(at, index), detail);
    }
    const profile = reader.profile(value.profile, childPointer(pointer, "profile"));
    return servers ? { profile, servers: [...new Set(servers)].sort() } : { profile };
  }

  private profile(written: Json | undefined, pointer: string): string | undefined {
    const name = this.text(written, pointer);
    if (name !== undefined && !DOCUMENT_NAME.test(name)) {
      this.report(pointer, `${quote(name)} is not a profile's name. To name servers, write {servers: [...]}.`);
    }
    return name;
  }
}
