import type { Level } from "../contract/roles.ts";
import type { Config, Constraint, FieldTable } from "../fields/index.ts";

/** The key of a definition that names the resource which it belongs to. */
export type ParentKey = "stream" | "bucket";

/** How a kind is written in a document. It is all that the console and `resolve` know of a kind. */
export interface KindSchema {
  /** The fields of its `config`. */
  table: FieldTable;
  constraints: readonly Constraint[];
  /** The keys of a definition that it takes, beyond those that every kind does. */
  keys: readonly (
    | "connection"
    | "labels"
    | "onRemove"
    | "onReplace"
    | "adopt"
    | "ignore"
    | "backingStream"
    | "shareWith"
    | "alerts"
    | "backup"
  )[];
  /**
   * What it belongs to. `calls` is the part of an `ObjectName` that holds its own name there. Without that, it is
   * no object of its own, and joins its parent's definition.
   */
  parent?: { key: ParentKey; kind: "stream" | "kv"; calls?: "consumer" | "member" };
  /** `defaultProtect` covers it. Of any other kind, it covers only the messages that would go. */
  holdsMessages: boolean;
  /** JetStream's listings of streams and consumers show all of it. */
  isListed?: true;
  /** It is an account's JWT, or a part of that, and needs a profile with an operator. */
  inClaims?: "whole" | "part";
  /** Nobody writes it: `resolve` derives it from other resources. */
  isDerived?: true;
  /** Who may apply a change to it, if not an operator. */
  appliedBy?: Level;
  /** It is stored as a stream, whose name is this and its own. */
  prefix?: string;
  /** Why it cannot have this name, where the rule is not that of a stream's. */
  nameFault?(name: string): string | undefined;
  /** Its fields are ways of writing one value, so an override replaces them all. */
  isOneValue?: true;
  /** Gives what a definition names and ignores one spelling, where it may have several. */
  spell?(written: { named: Config; ignore: string[] }): { named: Config; ignore: string[] };
}
