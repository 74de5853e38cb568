import type { ReactNode } from "react";
import styles from "./tabbed-head.module.css";

/** A page's header over its tabs: links, of which the current one has `data-current`. */
export function TabbedHead({ label, header, children }: { label: string; header: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.head}>
      <div>
        {header}
        <nav aria-label={label} className={styles.tabs}>
          {children}
        </nav>
      </div>
    </div>
  );
}

/** The `ref` of the current link, in a bar that scrolls sideways on a phone. */
export function reveal(link: HTMLElement | null) {
  const bar = link?.parentElement;
  if (!bar) return;
  const observer = new ResizeObserver(() => {
    bar.scrollLeft = link.offsetLeft - (bar.clientWidth - link.clientWidth) / 2;
  });
  observer.observe(bar);
  return () => observer.disconnect();
}
