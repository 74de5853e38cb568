import { useQuery } from "@tanstack/react-query";
import type { LongListProps } from "./windowed-list.tsx";

// Few lists are long, and this is a good part of a first load. `lazy` would hold the rows back for 300 ms.
const WINDOWED = { queryKey: ["windowed-list"], queryFn: () => import("./windowed-list.tsx"), throwOnError: true };

/** Up to this many rows are all in the page, where the browser's own search finds them. */
const ALL_AT_ONCE = 100;

/** Rows of any number. Of a long list only those near the window are rendered. */
export function LongList<T>(props: LongListProps<T>) {
  const { items, keyOf, children } = props;
  const isLong = items.length > ALL_AT_ONCE;
  const WindowedList = useQuery({ ...WINDOWED, enabled: isLong }).data?.WindowedList;
  if (isLong) return WindowedList && <WindowedList {...props} />;
  return (
    <div>
      {items.map((item, index) => (
        <div key={keyOf(item)}>{children(item, index)}</div>
      ))}
    </div>
  );
}
