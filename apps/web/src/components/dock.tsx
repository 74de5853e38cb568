import type { ReactNode } from "react";
import styles from "./dock.module.css";
import { ProblemAlert } from "./states.tsx";

/** A bar that stays in view at the bottom: a line of status, and what can be done. */
export function Dock({ status, error, children }: { status: ReactNode; error?: unknown; children?: ReactNode }) {
  return (
    <div className={styles.dock}>
      <ProblemAlert error={error} />
      <div className={styles.bar}>
        <span className={styles.readiness} aria-live="polite">
          {status}
        </span>
        {children}
      </div>
    </div>
  );
}
