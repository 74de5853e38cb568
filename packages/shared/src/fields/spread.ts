// A map that is marked `spread` is written nested, and planned as one field for each of its keys, such as `limits.conn`.
import { isObject, own } from "../values/index.ts";
import type { Config, FieldTable } from "./field.ts";

const innerOf = (table: FieldTable, key: string) => {
  const field = own(table, key);
  return field?.type === "object" && field.spread ? field.fields : undefined;
};

export const spreadTable = (table: FieldTable): FieldTable =>
  Object.fromEntries(
    Object.entries(table).flatMap(([key, field]) => {
      const inner = innerOf(table, key);
      return inner ? Object.entries(inner).map(([name, each]) => [`${key}.${name}`, each]) : [[key, field]];
    }),
  );

export function spreadConfig(table: FieldTable, config: Config): Config {
  const spread: Config = {};
  for (const [key, value] of Object.entries(config)) {
    if (!innerOf(table, key) || !isObject(value)) spread[key] = value;
    else for (const [name, each] of Object.entries(value)) spread[`${key}.${name}`] = each;
  }
  return spread;
}

/** The name of a spread map stands for all of its keys. */
export const spreadKeys = (table: FieldTable, keys: string[]) =>
  keys.flatMap((key) => {
    const inner = innerOf(table, key);
    return inner ? Object.keys(inner).map((name) => `${key}.${name}`) : key;
  });

/** What an `ignore` may list. */
export const ignorableIn = (table: FieldTable) =>
  Object.keys({ ...table, ...spreadTable(table) }).filter((key) => key !== "name");
