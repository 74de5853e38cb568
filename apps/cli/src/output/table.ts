import { stripVTControlCharacters } from "node:util";
import { show } from "./print.ts";
import type { Style } from "./style.ts";

type Cell = string | number | null | undefined;
export type Columns<T> = Record<string, (item: T, style: Style) => Cell>;

/** Rows with their cells lined up. */
export function align(rows: string[][]): string[] {
  const widthOf = (cell: string) => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, widthOf(cell));
  return rows.map((row) =>
    row
      .map((cell, i) => cell + " ".repeat((widths[i] ?? 0) - widthOf(cell)))
      .join("  ")
      .trimEnd(),
  );
}

export function table<T>(items: T[], columns: Columns<T>, style: Style): string[] {
  const heads = Object.keys(columns).map((name) => style.dim(name.toUpperCase()));
  const cells = Object.values(columns);
  return align([heads, ...items.map((item) => cells.map((cell) => String(cell(item, style) ?? "") || "-"))]);
}

/** Names beside their values, leaving out those that have none. */
export function facts(values: Record<string, Cell>, style: Style): string[] {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return align(given.map(([name, value]) => [style.dim(name), String(value)]));
}

export function showTable<T>(items: T[], noun: string, columns: Columns<T>): void {
  show({ items }, (safe, style) => (items.length > 0 ? table(safe.items, columns, style) : `No ${noun}.`));
}
