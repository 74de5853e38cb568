import type { ReactNode } from "react";
import styles from "./facts.module.css";
import { Panel } from "./page.tsx";

/** Terms and their values in a panel. One without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <Panel padded>
      <dl className={styles.facts}>
        {Object.entries(facts)
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </Panel>
  );
}
