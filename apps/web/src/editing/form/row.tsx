import type { Field } from "@headgate/shared";
import { discardsWhenLowered } from "@headgate/shared";
import { ArrowRightToLine, RefreshCcw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./form.module.css";

interface RowProps {
  label: string;
  help?: ReactNode;
  pointer?: string;
  /** Adds what its table says about changing it. */
  field?: Field;
  /** The input goes under the label, at any width. */
  wide?: boolean;
  /** The label is prose, not a document's key. */
  prose?: boolean;
  badge?: ReactNode;
  children: ReactNode;
}

export function Row({ label, help, pointer, field, wide, prose, badge, children }: RowProps) {
  return (
    <div className={styles.row} data-pointer={pointer} data-wide={wide || undefined}>
      <div>
        <div className={styles.label}>
          <span data-prose={prose || undefined}>{label}</span>
          {field && <Marks field={field} />}
          {badge}
        </div>
        <p className={styles.help}>
          {help} {field?.except?.note}
        </p>
      </div>
      <div className={styles.control}>{children}</div>
    </div>
  );
}

function Marks({ field }: { field: Field }) {
  return (
    <>
      {field.required && <small>Required</small>}
      {field.mutability === "replace" && (
        <small data-tone="warning" title="Changing it replaces the resource.">
          <RefreshCcw size={11} aria-hidden /> Immutable
        </small>
      )}
      {field.mutability === "one-way" && (
        <small data-tone="warning" title="It can be turned on, and never off.">
          <ArrowRightToLine size={11} aria-hidden /> One-way
        </small>
      )}
      {discardsWhenLowered(field) && (
        <small data-tone="warning" title="Lowering it discards stored messages.">
          <TriangleAlert size={11} aria-hidden /> Lowering discards
        </small>
      )}
      {field.since && <small>NATS {field.since}+</small>}
    </>
  );
}
