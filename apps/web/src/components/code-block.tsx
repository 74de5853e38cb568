import styles from "./code-block.module.css";

export function CodeBlock({ label, children }: { label: string; children: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <figure aria-label={label} tabIndex={0} className={styles.block}>
      <pre>{children}</pre>
    </figure>
  );
}

/** Text that few readers need, folded under its title. */
export function FoldedCode({ title, children }: { title: string; children: string }) {
  return (
    <details className={styles.folded}>
      <summary>{title}</summary>
      <CodeBlock label={title}>{children}</CodeBlock>
    </details>
  );
}
