// biome-ignore-all lint/a11y/useSemanticElements: a table element can be neither windowed nor folded into cards
// biome-ignore-all lint/a11y/useFocusableInteractive: the rows of a table are not interactive

import { Button, Stack, VisuallyHidden } from "@mantine/core";
import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import type { CSSProperties, ReactNode } from "react";
import { LongList } from "./long-list.tsx";
import { Panel } from "./page.tsx";
import styles from "./row-table.module.css";
import { Loaded } from "./states.tsx";

export interface Column<T> {
  header: string;
  /** A grid track, such as "140px" or "2fr". */
  width: string;
  /** Nothing leaves a dash, or on a narrow screen no cell. */
  cell(item: T): ReactNode;
  /** Buttons: at the row's end, under a header that is only spoken. */
  actions?: boolean;
}

interface RowTableProps<T> {
  label: string;
  columns: Column<T>[];
  items: readonly T[];
  keyOf(item: T): string;
}

/** The class of the link that a click anywhere on its row follows. */
export const rowLink = styles.link;

/** The props of a button in a row. */
export const ROW_BUTTON = { variant: "default", size: "compact-sm", fz: "xs" };

/** A table of any length, whose rows fold into cards on a narrow screen. */
export function RowTable<T>({ label, columns, items, keyOf }: RowTableProps<T>) {
  const tracks = columns.map(({ width }) => `minmax(0, ${width})`).join(" ");
  return (
    <Panel
      role="table"
      aria-label={label}
      aria-rowcount={items.length + 1}
      style={{ "--tracks": tracks } as CSSProperties}
    >
      <div role="row" aria-rowindex={1} className={styles.head}>
        {columns.map(({ header, actions }) => (
          <div key={header} role="columnheader">
            {actions ? <VisuallyHidden>{header}</VisuallyHidden> : header}
          </div>
        ))}
      </div>
      <LongList items={items} keyOf={keyOf} estimate={49}>
        {(item, index) => (
          <div role="row" aria-rowindex={index + 2} className={styles.row}>
            {columns.map(({ header, cell, actions }) => (
              <div key={header} role="cell" data-actions={actions}>
                {cell(item) || null}
              </div>
            ))}
          </div>
        )}
      </LongList>
    </Panel>
  );
}

type LoadedTableProps<T> = Omit<RowTableProps<T>, "items"> & {
  query: UseQueryResult<T[]> | UseInfiniteQueryResult<T[]>;
  children?: ReactNode;
};

/** A query's items as a table, with the way to more if it has pages. Its children are shown while there are none. */
export function LoadedTable<T>({ query, children, ...table }: LoadedTableProps<T>) {
  return (
    <Stack gap="sm">
      <Loaded query={query}>{(items) => (items.length > 0 ? <RowTable {...table} items={items} /> : children)}</Loaded>
      {"hasNextPage" in query && <ShowOlder query={query} />}
    </Stack>
  );
}

export function ShowOlder({ query, label = "Show older" }: { query: UseInfiniteQueryResult; label?: string }) {
  if (!query.hasNextPage) return null;
  return (
    <Button variant="default" mx="auto" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {label}
    </Button>
  );
}
