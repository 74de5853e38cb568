import { diffLines } from "@headgate/shared/line-diff";
import { useMemo } from "react";
import styles from "./line-diff.module.css";
import { Panel } from "./page.tsx";

function showFirstChange(box: HTMLElement | null) {
  if (box) box.scrollTop = (box.querySelector<HTMLElement>("ins, del")?.offsetTop ?? 0) - 80;
}

/** Two texts as one, with the lines that went and came marked. It opens at the first of them. */
export function LineDiff({ title, before, after }: { title: string; before: string; after: string }) {
  const parts = useMemo(() => diffLines(before, after).map((part, id) => ({ ...part, id })), [before, after]);
  const marked = (sign: string, lines: string[]) => lines.map((line) => `${sign} ${line}`).join("\n");
  return (
    <Panel>
      <div className="caption">{title}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section aria-label={title} tabIndex={0} ref={showFirstChange} className={`mono ${styles.lines}`}>
        {parts.map(({ id, common = [], buffer1 = [], buffer2 = [] }) => (
          <div key={id}>
            {marked(" ", common)}
            {buffer1.length > 0 && <del data-tone="danger">{marked("−", buffer1)}</del>}
            {buffer2.length > 0 && <ins data-tone="success">{marked("+", buffer2)}</ins>}
          </div>
        ))}
      </section>
    </Panel>
  );
}
