import type { ReactNode } from "react";
import styles from "./meter.module.css";

/** A figure over a bar that shows how much of its limit is used. Without a limit there is no bar. */
export function Meter({ used, limit = 0, children }: { used: number; limit?: number; children: ReactNode }) {
  const share = Math.min(1, used / limit);
  return (
    <span className={styles.usage}>
      <span>{children}</span>
      {limit > 0 && (
        <span className={styles.meter} data-tone={share >= 0.9 ? "warning" : "info"}>
          <span style={{ width: `${share * 100}%` }} />
        </span>
      )}
    </span>
  );
}
