import {
  childPointer,
  type Field,
  type FieldTable,
  type FieldType,
  formatCount,
  formatValue,
  isInt,
  isObject,
  type Json,
  type JsonObject,
} from "@headgate/shared";
import { Button, Group, Input } from "@mantine/core";
import { useState } from "react";
import { bind, type MapProps, optional } from "./bind.ts";
import { Computable } from "./computable.tsx";
import styles from "./form.module.css";
import { asMap, type InputProps, useError } from "./form-state.tsx";
import { AddButton, LabelsInput } from "./maps.tsx";
import { Row } from "./row.tsx";
import { Choice, DataValue, ParsedValue, RemoveButton, readData, TextValue, textOf } from "./scalars.tsx";

const UNITS: Partial<Record<FieldType["type"], string>> = {
  duration: "Such as 90s, 12h or 7d.",
  size: "Such as 512MiB or 10GB.",
  time: "Such as 2027-01-31T12:00:00Z.",
};

/** A row for each field of a table. */
export function FieldRows({ table, prefix = "", ...map }: MapProps & { table: FieldTable; prefix?: string }) {
  return Object.entries(table).map(([key, field]) => {
    const props = { ...bind(map, key), label: prefix + key };
    if (field.type === "object" && field.spread && (props.value === undefined || isObject(props.value)))
      return <SpreadRows key={key} {...props} table={field.fields} />;
    const nested = field.type === "object" || (field.type === "list" && field.item.type === "object");
    const help = `${field.help} ${UNITS[field.type === "list" ? field.item.type : field.type] ?? ""}`;
    return (
      <Row
        key={key}
        label={props.label}
        pointer={props.pointer}
        help={help}
        field={field}
        wide={nested && !!props.value}
      >
        <FieldInput {...props} type={field} />
      </Row>
    );
  });
}

/** A map whose keys are fields of their own, such as `limits.conn`. */
function SpreadRows({ table, ...props }: InputProps & { table: FieldTable }) {
  const error = useError(props.pointer);
  return (
    <>
      {error && <Input.Error my={6}>{error}</Input.Error>}
      <FieldRows {...optional(props)} table={table} prefix={`${props.label}.`} />
      <UnknownRows {...optional(props)} known={Object.keys(table)} />
    </>
  );
}

/** A row for each key that does not belong, so that it can be seen and removed. */
export function UnknownRows({ known, ...map }: MapProps & { known: readonly string[] }) {
  return Object.keys(asMap(map.value))
    .filter((key) => !known.includes(key))
    .map((key) => {
      const props = bind(map, key);
      return (
        <Row key={key} label={key} pointer={props.pointer}>
          <div className={styles.line}>
            <TextValue {...props} readOnly className={styles.grow} />
            <RemoveButton label={key} onClick={() => props.onChange(undefined)} />
          </div>
        </Row>
      );
    });
}

type Typed<T extends FieldType["type"] = FieldType["type"]> = InputProps & {
  type: FieldType & Partial<Field> & { type: T };
  autoFocus?: boolean;
};

function FieldInput({ type, autoFocus, ...props }: Typed) {
  const fallback = type.derived || type.default === undefined ? undefined : formatValue(type, type.default);
  switch (type.type) {
    case "boolean":
    case "enum": {
      const since = (value: string) => type.type === "enum" && type.valueSince?.[value];
      return (
        <Computable {...props}>
          <Choice
            {...props}
            values={type.type === "enum" ? type.values : [true, false]}
            unset={fallback ? `Default (${fallback})` : type.derived ? "Automatic" : "Not set"}
            nameOf={(value) => (since(value) ? `${value} (NATS ${since(value)}+)` : value)}
          />
        </Computable>
      );
    }
    case "list":
      return (
        <Computable {...props}>
          <ListInput {...props} type={type} />
        </Computable>
      );
    case "object":
      return (
        <Computable {...props}>
          <ObjectInput {...props} type={type} />
        </Computable>
      );
    default: {
      if (type.type === "string" && type.format === "data") return <DataValue {...props} />;
      const hasUnit = type.type === "duration" || type.type === "size";
      return (
        <TextValue
          {...props}
          autoFocus={autoFocus}
          aria-description={type.help}
          numeric={hasUnit || type.type === "integer"}
          placeholder={type.derived ? "automatic" : fallback}
          description={hasUnit && isInt(props.value) && `That is ${formatValue(type, props.value)}.`}
        />
      );
    }
  }
}

function ObjectInput({ type, ...props }: Typed<"object">) {
  const error = useError(props.pointer);
  // Of a long table, the first fields and those that were set; the rest on request.
  const entries = Object.entries(type.fields);
  const [shown, show] = useState(entries.slice(0, entries.length > 3 ? 2 : 3).map(([key]) => key));
  const set = Object.keys(asMap(props.value)).filter((key) => !shown.includes(key));
  if (set.length > 0) show([...shown, ...set]);
  const hidden = entries.map(([key]) => key).filter((key) => !shown.includes(key));
  if (props.value === undefined || props.value === null) {
    return <AddButton onClick={() => props.onChange({})}>Set {props.label}</AddButton>;
  }
  return (
    <div className={styles.line}>
      <fieldset className={styles.nested} aria-label={props.label}>
        <FieldRows {...props} table={Object.fromEntries(entries.filter(([key]) => shown.includes(key)))} />
        {hidden.length > 0 && (
          <Button
            variant="subtle"
            size="compact-xs"
            mb={8}
            className={styles.add}
            onClick={() => show([...shown, ...hidden])}
          >
            Show {formatCount(hidden.length, "more field")}
          </Button>
        )}
        <UnknownRows {...props} known={Object.keys(type.fields)} />
        {error && <Input.Error my={6}>{error}</Input.Error>}
      </fieldset>
      <RemoveButton label={props.label} onClick={() => props.onChange(undefined)} />
    </div>
  );
}

export function ListInput({ type, label, pointer, value, onChange, plain }: Typed<"list"> & { plain?: boolean }) {
  const items = Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
  // Inputs hold half-typed text, so they start afresh when a removal shifts the items under them.
  const [{ removals, added }, note] = useState({ removals: 0, added: -1 });
  const blank = type.item.type === "object" ? {} : "";
  const error = useError(pointer);

  function add(item: Json) {
    note({ removals, added: items.length });
    onChange([...items, item]);
  }
  function remove(index: number) {
    note({ removals: removals + 1, added: -1 });
    onChange(items.length > 1 ? items.toSpliced(index, 1) : undefined);
  }
  const rows = items.map((item, index) => {
    const props: InputProps = {
      label: `${label} ${index + 1}`,
      pointer: childPointer(pointer, index),
      value: item,
      onChange: (next) =>
        next === undefined && isObject(item) ? remove(index) : onChange(items.with(index, next ?? "")),
    };
    const removable = type.item.type === "object" && isObject(item) && !isGenerator(item);
    return (
      <div key={`${removals}${props.pointer}`} className={styles.line} data-pointer={props.pointer}>
        <div className={styles.grow}>
          <ItemInput {...props} type={type.item} autoFocus={index === added} />
        </div>
        {!removable && <RemoveButton label={props.label} onClick={() => remove(index)} />}
      </div>
    );
  });
  return (
    <div className={styles.stack}>
      {rows}
      {error && <Input.Error>{error}</Input.Error>}
      <Group gap={6} role="group" aria-label={`Add to ${label}`}>
        <AddButton onClick={() => add(blank)}>Add</AddButton>
        {!plain && <AddButton onClick={() => add({ forEach: [], item: blank })}>For each</AddButton>}
        {label === "sources" && <AddButton onClick={() => add({ select: {} })}>By selection</AddButton>}
      </Group>
    </div>
  );
}

function isGenerator(item: Json | undefined): item is JsonObject {
  return isObject(item) && ("forEach" in item || "select" in item);
}

function ItemInput({ type, ...props }: Typed) {
  if (!isGenerator(props.value)) {
    if (type.type !== "object") return <FieldInput {...props} type={type} />;
    return isObject(props.value) ? <ObjectInput {...props} type={type} /> : <TextValue {...props} />;
  }
  const item = bind(props, "item");
  if ("forEach" in props.value) {
    const forEach = bind(props, "forEach");
    return (
      <fieldset className={styles.nested} aria-label={props.label}>
        <Row label="forEach" pointer={forEach.pointer} help="One item for each entry of a list or map.">
          <ForEachInput {...forEach} onChange={(next) => forEach.onChange(next ?? "")} />
        </Row>
        <Row label="item" pointer={item.pointer} help="It can use each.key and each.value." wide={isObject(item.value)}>
          <ItemInput {...item} type={type} />
        </Row>
      </fieldset>
    );
  }
  const select = bind(props, "select");
  const [name, labels] = [bind(select, "name"), bind(select, "labels")];
  const { name: _selected, ...fields } = type.type === "object" ? type.fields : {};
  return (
    <fieldset className={styles.nested} aria-label={props.label}>
      <Row label="select.name" pointer={name.pointer} help="The tenant's other streams whose names match this glob.">
        <TextValue {...name} label="select.name" placeholder="*" />
      </Row>
      <Row label="select.labels" pointer={labels.pointer} help="Only those with all of these labels." wide>
        <LabelsInput {...labels} />
      </Row>
      <Row label="item" pointer={item.pointer} help="How each of them is copied." wide={isObject(item.value)}>
        <ObjectInput {...item} type={{ type: "object", fields }} />
      </Row>
    </fieldset>
  );
}

export function ForEachInput(props: InputProps) {
  return <ParsedValue {...props} read={readData} placeholder="${vars.regions} or [eu, us]" />;
}

/** What a map sets among `keys`, on one line. */
export function summarise(map: Json | undefined, keys = Object.keys(asMap(map))): string {
  const entries = Object.entries(asMap(map)).filter(([key]) => keys.includes(key));
  return entries.map(([key, value]) => `${key}: ${textOf(value)}`).join("  ·  ");
}
