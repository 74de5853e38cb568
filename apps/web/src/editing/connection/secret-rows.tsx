import { PasswordInput, Textarea } from "@mantine/core";
import { KeyRound } from "lucide-react";
import { Tag } from "../../components/tag.tsx";
import { FileDrop } from "../file-drop.tsx";
import styles from "../form/form.module.css";
import { type InputProps, useError } from "../form/form-state.tsx";
import { Row } from "../form/row.tsx";
import { textOf, VERBATIM } from "../form/scalars.tsx";

const KEPT = "Leave empty to keep it";
const setTag = <Tag tone="success" icon={KeyRound} label="Set" />;

export function SecretRow({ label, pointer, value, onChange, stored }: InputProps & { stored: boolean }) {
  return (
    <Row prose label={label} pointer={pointer} badge={stored && setTag}>
      <PasswordInput
        aria-label={label}
        autoComplete="new-password"
        placeholder={stored ? KEPT : undefined}
        error={useError(pointer)}
        value={textOf(value)}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      />
    </Row>
  );
}

/** Contents to paste or drop. With `stored`, true or false, they are a secret. */
export function FileRow(props: InputProps & { what: string; help: string; stored?: boolean; wide?: boolean }) {
  const { label, pointer, value, onChange, what, help, stored, wide } = props;
  return (
    <Row prose label={label} pointer={pointer} help={help} wide={wide} badge={stored && setTag}>
      <FileDrop what={what} onFiles={([file]) => onChange(file?.text || undefined)}>
        <Textarea
          {...VERBATIM}
          classNames={{ input: `${styles.mono} ${stored === undefined ? "" : styles.masked}` }}
          aria-label={label}
          rows={3}
          placeholder={stored ? KEPT : "Paste its contents"}
          error={useError(pointer)}
          value={textOf(value)}
          onChange={(event) => onChange(event.currentTarget.value || undefined)}
        />
      </FileDrop>
    </Row>
  );
}
