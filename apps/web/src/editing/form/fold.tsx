import { formatCount } from "@headgate/shared";
import { ChevronRight, CircleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import styles from "./form.module.css";
import { isWithin, useFormState } from "./form-state.tsx";

interface FoldProps {
  title: ReactNode;
  /** What is set inside, for a glance while it is closed. */
  summary?: string;
  /** The places inside it: it counts their errors, and opens when one of them is asked for. */
  pointers: readonly string[];
  defaultOpen?: boolean;
  card?: boolean;
  children: ReactNode;
}

/** A part of a form that folds away, and costs nothing while it is folded. */
export function Fold({ title, summary, pointers, defaultOpen = false, card, children }: FoldProps) {
  const { issues, target } = useFormState();
  const holds = (place?: { pointer?: string }) => pointers.some((pointer) => isWithin(place?.pointer, pointer));
  const [state, setState] = useState({ open: defaultOpen || holds(target), target });
  if (state.target !== target) setState({ open: state.open || holds(target), target });
  const errors = issues.filter(holds).length;
  return (
    <details
      className={card ? styles.card : styles.section}
      open={state.open}
      data-pointer={card ? pointers[0] : undefined}
      onToggle={(event) => event.target === event.currentTarget && setState({ open: event.currentTarget.open, target })}
    >
      <summary>
        <ChevronRight size={14} className={styles.chevron} aria-hidden />
        <span className={styles.title}>{title}</span>
        <span className={styles.summary}>{state.open ? "" : summary}</span>
        {errors > 0 && (
          <span className={styles.errors}>
            <CircleAlert size={13} aria-hidden /> {formatCount(errors, "error")}
          </span>
        )}
      </summary>
      {state.open && <div className={styles.body}>{children}</div>}
    </details>
  );
}
