import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

export interface LongListProps<T> {
  items: readonly T[];
  keyOf(item: T): string;
  /** A typical row's height in pixels. Rows are measured once they are shown. */
  estimate: number;
  children(item: T, index: number): ReactNode;
}

export function WindowedList<T>({ items, keyOf, estimate, children }: LongListProps<T>) {
  const list = useRef<HTMLDivElement>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  useLayoutEffect(() => {
    const locate = () => setScrollMargin(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY));
    const observer = new ResizeObserver(locate);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => estimate,
    overscan: 8,
    scrollMargin,
  });
  const shown = virtualizer.getVirtualItems();
  const paddingTop = (shown[0]?.start ?? scrollMargin) - scrollMargin;
  return (
    <div ref={list} style={{ height: virtualizer.getTotalSize(), paddingTop, overflowAnchor: "none" }}>
      {shown.map(({ index }) => {
        const item = items[index] as T;
        return (
          <div key={keyOf(item)} data-index={index} ref={virtualizer.measureElement}>
            {children(item, index)}
          </div>
        );
      })}
    </div>
  );
}
