import { type Config, excludes, type FieldTable, HARMLESS } from "../../fields/index.ts";
import { quote } from "../../values/index.ts";
import type { KindSchema } from "../schema.ts";
import { bytesOfValue, configOfValue } from "./value.ts";

const LONGEST_KEY = 500;

/** A new value pushes an old one out only by the bucket's own `history`, as any put does. */
const table = {
  value: {
    type: "string",
    format: "data",
    private: true,
    group: "General",
    effects: HARMLESS,
    help: "The value as text. A map or a list is stored as JSON.",
  },
  valueBase64: {
    type: "string",
    private: true,
    group: "General",
    effects: HARMLESS,
    aliases: ["value_base64"],
    help: "The value as Base64, for bytes that are not text.",
  },
} as const satisfies FieldTable;

function base64Fault(config: Config): string | undefined {
  try {
    bytesOfValue(config);
    return undefined;
  } catch {
    return "valueBase64 is not Base64. For text, use value.";
  }
}

export const kvEntrySchema: KindSchema = {
  table,
  constraints: [
    excludes("valueBase64", "value", "an entry has one value"),
    { reads: ["valueBase64"], fault: base64Fault },
  ],
  keys: ["connection", "onRemove", "adopt", "ignore"],
  parent: { key: "bucket", kind: "kv", calls: "member" },
  holdsMessages: false,
  isOneValue: true,
  nameFault(key) {
    if (key.length > LONGEST_KEY)
      return `A key can have ${LONGEST_KEY} characters, and ${quote(key)} has ${key.length}.`;
    return /^[-/=\w]+(\.[-/=\w]+)*$/.test(key)
      ? undefined
      : `The key ${quote(key)} may hold only letters, digits, "-", "_", "/" and "=", with single dots between them.`;
  },
  // The two fields are one value. With neither, that is left to applications.
  spell({ named, ignore }) {
    const hasValue = Object.keys(named).length > 0 && !base64Fault(named);
    return {
      named: hasValue ? { value: null, valueBase64: null, ...configOfValue(bytesOfValue(named)) } : {},
      ignore: ignore.length > 0 || !hasValue ? Object.keys(table) : [],
    };
  },
};
