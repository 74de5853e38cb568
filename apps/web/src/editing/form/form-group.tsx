import type { ReactNode } from "react";
import { Panel } from "../../components/page.tsx";
import styles from "./form.module.css";

interface FormGroupProps {
  title: string;
  help?: ReactNode;
  pointer?: string;
  /** For a part that takes a higher role than the rest of its form. */
  readOnly?: boolean;
  children: ReactNode;
}

/** A titled panel of a form. */
export function FormGroup({ title, help, pointer, readOnly, children }: FormGroupProps) {
  return (
    <Panel padded className={styles.group} data-pointer={pointer}>
      <fieldset disabled={readOnly} className={styles.fields}>
        <legend>{title}</legend>
        {help && <p className={styles.help}>{help}</p>}
        {children}
      </fieldset>
    </Panel>
  );
}
