import { isObject, type Json, readYaml, toInt } from "@headgate/shared";
import { toInlineYaml } from "@headgate/shared/yaml-edit";
import {
  ActionIcon,
  Autocomplete,
  type AutocompleteProps,
  NativeSelect,
  Switch,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import { X } from "lucide-react";
import { useState } from "react";
import { UNCORRECTED } from "../../components/form.tsx";
import styles from "./form.module.css";
import { type InputProps, invalidWith, useError } from "./form-state.tsx";

export const VERBATIM = { ...UNCORRECTED, classNames: { input: styles.mono } };

export function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? toInlineYaml(value) : String(value);
}

type TextProps = InputProps & Omit<TextInputProps, keyof InputProps> & { numeric?: boolean };

/** Text, which may hold expressions. With `numeric`, plain digits are written as a number, exactly. */
export function TextValue({ label, pointer, value, onChange, numeric, ...rest }: TextProps) {
  const read = (text: string) => (numeric && /^(0|-?[1-9]\d*)$/.test(text) ? toInt(BigInt(text)) : text || undefined);
  // An input would drop the line breaks of a text that has some.
  const [multiline] = useState(textOf(value).includes("\n"));
  return (
    <TextInput
      {...VERBATIM}
      {...(multiline && { component: "textarea", multiline, rows: 3 })}
      aria-label={label}
      error={useError(pointer)}
      inputWrapperOrder={["input", "description", "error"]}
      value={textOf(value)}
      onChange={(event) => onChange(read(event.currentTarget.value))}
      {...rest}
    />
  );
}

/** A name that may be any text, with `data` on offer. */
export function NameValue({
  label,
  pointer,
  value,
  onChange,
  ...rest
}: InputProps & Omit<AutocompleteProps, keyof InputProps>) {
  const error = useError(pointer);
  const input = { value: textOf(value), onChange: (name: string) => onChange(name || undefined) };
  return <Autocomplete {...VERBATIM} aria-label={label} error={error} {...input} {...rest} />;
}

/** `true`, or left out. */
export function FlagValue({ label, value, onChange }: InputProps) {
  return <Switch aria-label={label} checked={value === true} onChange={() => onChange(value !== true || undefined)} />;
}

interface ChoiceProps extends InputProps {
  values: readonly (string | boolean)[];
  /** What leaving it out means. */
  unset: string;
  nameOf?(value: string): string;
}

export function Choice({ label, pointer, value, onChange, values, unset, nameOf = String }: ChoiceProps) {
  // A value that is none of the choices is shown too, beside its error.
  const names = new Set([...values.map(String), textOf(value)].filter(Boolean));
  return (
    <NativeSelect
      aria-label={label}
      error={useError(pointer)}
      classNames={{ input: textOf(value) ? undefined : styles.unset }}
      data={[{ value: "", label: unset }, ...[...names].map((name) => ({ value: name, label: nameOf(name) }))]}
      value={textOf(value)}
      onChange={(event) => onChange(values.find((choice) => String(choice) === event.currentTarget.value))}
    />
  );
}

type Reading = { value: Json | undefined } | { error: string };

/** A value whose text may be unreadable halfway, so the text is held here until it reads. */
export function ParsedValue(props: InputProps & { placeholder?: string; read(text: string): Reading }) {
  const { label, pointer, value, onChange, read, placeholder } = props;
  const [typed, setTyped] = useState<{ text: string; stands: string; error?: string }>();
  const current = typed?.stands === textOf(value) ? typed : undefined;
  const error = useError(pointer);
  return (
    <TextInput
      {...VERBATIM}
      ref={invalidWith(current?.error)}
      aria-label={label}
      placeholder={placeholder}
      error={current?.error ?? error}
      value={current?.text ?? textOf(value)}
      onChange={({ currentTarget: { value: text } }) => {
        const reading = read(text);
        if ("error" in reading) return setTyped({ text, stands: textOf(value), error: reading.error });
        setTyped({ text, stands: textOf(reading.value) });
        onChange(reading.value);
      }}
    />
  );
}

export function readCollection(text: string): Reading {
  const { documents, issues } = readYaml(text);
  const value = documents[0]?.value;
  if (issues.length === 0 && (Array.isArray(value) || isObject(value))) return { value };
  return { error: "Write a list like [eu, us], or a map like {eu: 3, us: 5}." };
}

export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" className={styles.beside} aria-label={`Remove ${label}`} onClick={onClick}>
      <X size={14} />
    </ActionIcon>
  );
}

/** Text, or a map or a list. One of those stays one while it is edited, so that it is still stored as JSON. */
export function DataValue(props: InputProps) {
  if (typeof props.value !== "object" || props.value === null) return <TextValue {...props} />;
  return <ParsedValue {...props} read={readData} />;
}

export const readData = (text: string) => (/^\s*[[{]/.test(text) ? readCollection(text) : { value: text || undefined });
