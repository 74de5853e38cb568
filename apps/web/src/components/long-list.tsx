import { lazy, type ReactNode, Suspense } from "react";
import type { LongListProps } from "./windowed-list.tsx";

// Few lists are long, and this is a good part of a first load.
const WindowedList = lazy(() => import("./windowed-list.tsx")) as <T>(props: LongListProps<T>) => ReactNode;

/** Up to this many rows are all in the page, where the browser's own search finds them. */
const ALL_AT_ONCE = 100;

/** Rows of any number. Of a long list only those near the window are rendered. */
export function LongList<T>(props: LongListProps<T>) {
  const { items, keyOf, children } = props;
  if (items.length > ALL_AT_ONCE)
    return (
      <Suspense>
        <WindowedList {...props} />
      </Suspense>
    );
  return (
    <div>
      {items.map((item, index) => (
        <div key={keyOf(item)}>{children(item, index)}</div>
      ))}
    </div>
  );
}
