import { childPointer, equal, type Json, type JsonObject, parseJson, quote } from "@headgate/shared";
import { ActionIcon, Button, NativeSelect, TextInput, Tooltip } from "@mantine/core";
import { Ban, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import styles from "./form.module.css";
import { asMap, type InputProps, invalidWith, unlessEmpty } from "./form-state.tsx";
import { ParsedValue, RemoveButton, readCollection, TextValue, VERBATIM } from "./scalars.tsx";

interface Entry {
  id: number;
  key: string;
  value: Json;
  added?: boolean;
  /** Its key in the document, which stands while the typed one is empty. */
  written?: string;
}

const entriesOf = (map: JsonObject): Entry[] =>
  Object.entries(map).map(([key, value], id) => ({ id, key, value, written: key }));

function faultOf(entry: Entry, entries: Entry[]): string | undefined {
  if (entry.key === "") return entry.value === "" && !entry.written ? undefined : "Give it a name.";
  return entries.some((other) => other !== entry && other.key === entry.key)
    ? `${quote(entry.key)} is here twice.`
    : undefined;
}

/** Rows of a key and a value. They are held here, since a key may be empty or taken while it is typed. */
function MapInput(props: InputProps & { noun: string; input(props: InputProps): ReactNode }) {
  const { noun, pointer, value, onChange, input } = props;
  const map = asMap(value);
  const [held, hold] = useState({ map, entries: entriesOf(map) });
  const entries = equal(held.map, map) ? held.entries : entriesOf(map);

  function change(next: Entry[]) {
    const named = next
      .map((entry) => ({ ...entry, key: entry.key || entry.written || "" }))
      .filter(({ key }) => key !== "");
    const unique = new Set(named.map(({ key }) => key)).size === named.length;
    const written = unique ? Object.fromEntries(named.map((entry) => [entry.key, entry.value])) : map;
    hold({
      map: written,
      entries: unique ? next.map((entry) => ({ ...entry, written: entry.key || entry.written })) : next,
    });
    if (!equal(written, map)) onChange(unlessEmpty(written));
  }
  const edit = (entry: Entry, patch: Partial<Entry>) =>
    change(entries.map((other) => (other === entry ? { ...entry, ...patch } : other)));
  const add = () => change([...entries, { id: (entries.at(-1)?.id ?? 0) + 1, key: "", value: "", added: true }]);

  return (
    <div className={styles.stack}>
      {entries.map((entry, index) => (
        <div key={entry.id} className={styles.entry} data-pointer={childPointer(pointer, entry.key)}>
          <TextInput
            {...VERBATIM}
            ref={invalidWith(faultOf(entry, entries))}
            autoFocus={entry.added}
            aria-label={`Name of ${noun} ${index + 1}`}
            placeholder="name"
            error={faultOf(entry, entries)}
            value={entry.key}
            onChange={(event) => edit(entry, { key: event.currentTarget.value })}
          />
          {input({
            label: `Value of ${noun} ${entry.key || index + 1}`,
            pointer: childPointer(pointer, entry.key),
            value: entry.value,
            onChange: (item) => edit(entry, { value: item ?? "" }),
          })}
          <RemoveButton label={`${noun} ${entry.key}`} onClick={() => change(entries.filter((e) => e !== entry))} />
        </div>
      ))}
      <AddButton onClick={add}>Add {noun}</AddButton>
    </div>
  );
}

export function AddButton({ children, onClick }: { children: ReactNode; onClick(): void }) {
  return (
    <Button variant="default" size="xs" className={styles.add} leftSection={<Plus size={13} />} onClick={onClick}>
      {children}
    </Button>
  );
}

export function LabelsInput(props: InputProps) {
  return <MapInput {...props} noun="label" input={(entry) => <LabelValue {...entry} />} />;
}

function LabelValue(props: InputProps) {
  const removes = props.value === false;
  const toggle = (
    <Tooltip label={removes ? "Give it a value" : "Remove the inherited label"}>
      <ActionIcon
        size="sm"
        variant={removes ? "filled" : "subtle"}
        aria-label={`${props.label}: remove the inherited label`}
        aria-pressed={removes}
        onClick={() => props.onChange(removes ? "" : false)}
      >
        <Ban size={13} className={removes ? undefined : "muted"} />
      </ActionIcon>
    </Tooltip>
  );
  return (
    <TextValue
      {...props}
      value={removes ? "" : props.value}
      placeholder={removes ? "not inherited" : "value"}
      rightSection={toggle}
    />
  );
}

export function TagsInput(props: InputProps) {
  return <MapInput {...props} noun="tag" input={(entry) => <TextValue {...entry} placeholder="value" />} />;
}

export function VariablesInput(props: InputProps) {
  return <MapInput {...props} noun="variable" input={(entry) => <VariableValue {...entry} />} />;
}

const TYPES = { Text: "", Number: 0, Boolean: true, "List or map": [] } satisfies JsonObject;
type VariableType = keyof typeof TYPES;

function typeOf(value: Json | undefined): VariableType {
  if (typeof value === "number" || typeof value === "bigint") return "Number";
  if (typeof value === "boolean") return "Boolean";
  return typeof value === "object" && value !== null ? "List or map" : "Text";
}

function readNumber(text: string) {
  return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)
    ? { value: parseJson(text) }
    : { error: "Write a number, like 3 or 0.5." };
}

/** The value in another type, where its text reads as that type. */
function convert(value: Json | undefined, type: VariableType): Json {
  const text = typeof value === "object" ? "" : String(value ?? "");
  if (type === "Text") return text;
  if (type === "Boolean") return text !== "false";
  const reading = type === "Number" ? readNumber(text) : readCollection(text);
  return ("value" in reading ? reading.value : undefined) ?? TYPES[type];
}

function VariableValue(props: InputProps) {
  const { label, value, onChange } = props;
  const type = typeOf(value);
  return (
    <div className={styles.typed}>
      <NativeSelect
        aria-label={label.replace("Value", "Type")}
        data={Object.keys(TYPES)}
        value={type}
        onChange={(event) => onChange(convert(value, event.currentTarget.value as VariableType))}
      />
      {type === "Text" && <TextValue {...props} placeholder="value" />}
      {type === "Number" && <ParsedValue {...props} read={readNumber} />}
      {type === "List or map" && <ParsedValue {...props} read={readCollection} />}
      {type === "Boolean" && (
        <NativeSelect
          aria-label={label}
          data={["true", "false"]}
          value={String(value)}
          onChange={(event) => onChange(event.currentTarget.value === "true")}
        />
      )}
    </div>
  );
}
