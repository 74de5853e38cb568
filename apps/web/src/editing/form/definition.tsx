import { type FieldTable, ignorableIn, isObject, isTemplate, type Json, RESOURCE_KEYS } from "@headgate/shared";
import { MultiSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { bind, optional } from "./bind.ts";
import { Computable } from "./computable.tsx";
import { FieldRows, ListInput, summarise, UnknownRows } from "./fields.tsx";
import { Fold } from "./fold.tsx";
import { asMap, type InputProps, isWithin, useFormState } from "./form-state.tsx";
import { Row } from "./row.tsx";
import { NameValue, TextValue, textOf } from "./scalars.tsx";

// The inputs that a resource's definition, its backing stream and a tenant's override have in common.

/** A config, in a section for each group of its field table. `first` leads the first of them. */
export function ConfigFolds({ table, first, ...props }: InputProps & { table: FieldTable; first?: ReactNode }) {
  if (isTemplate(props.value)) {
    return (
      <>
        {first}
        <Row label="config" pointer={props.pointer} help="An expression that gives all of the fields.">
          <TextValue {...props} />
        </Row>
      </>
    );
  }
  const config = optional(props);
  const groups = new Map<string, [string, FieldTable[string]][]>();
  for (const entry of Object.entries(table)) {
    // The name on the server is rarely set, and would be taken for the resource's own.
    const group = entry[0] === "name" && entry[1].group ? "Placement" : (entry[1].group ?? "General");
    groups.set(group, [...(groups.get(group) ?? []), entry]);
  }
  const order = ["General", "Limits", "Delivery", "Copies", "Placement", "Features"];
  const sections = order.flatMap((group) => {
    const fields = groups.get(group);
    if (!fields) return [];
    const rows = <FieldRows key={group} {...config} table={Object.fromEntries(fields)} />;
    if (group === "General" && first) return rows;
    const keys = fields.map(([key]) => key);
    const pointers = keys.map((key) => bind(config, key).pointer);
    return (
      <Fold key={group} title={group} summary={summarise(props.value, keys)} pointers={pointers}>
        {rows}
      </Fold>
    );
  });
  return (
    <>
      {first}
      <UnknownRows {...config} known={Object.keys(table)} />
      {sections}
    </>
  );
}

export function IgnoreRow({ table, ...props }: InputProps & { table: FieldTable }) {
  const error = useFormState().issues.find(({ pointer }) => isWithin(pointer, props.pointer))?.detail;
  return (
    <Row label="ignore" pointer={props.pointer} help={RESOURCE_KEYS.ignore.help}>
      <Computable {...props}>
        <MultiSelect
          searchable
          aria-label="ignore"
          placeholder="Choose fields"
          error={error}
          data={ignorableIn(table)}
          value={Array.isArray(props.value) ? props.value.map(textOf) : []}
          onChange={(keys) => props.onChange(keys.length > 0 ? keys : undefined)}
        />
      </Computable>
    </Row>
  );
}

export function ConnectionRows({ profiles, ...props }: InputProps & { profiles: readonly string[] }) {
  const { pointer, value, onChange } = props;
  const place = isObject(value) || value === undefined ? asMap(value) : { profile: value };
  // A profile alone is written as its name.
  const change = (next: Record<string, Json>) => onChange("servers" in next ? next : next.profile);
  const map = { pointer, value: place, onChange: change };
  const [profile, servers] = [bind(map, "profile"), bind(map, "servers")];
  const error = useFormState().issues.find((issue) => [pointer, profile.pointer].includes(issue.pointer))?.detail;
  return (
    <>
      <Row label="connection" pointer={pointer} help="The profile to log in with. A consumer follows its stream.">
        <NameValue {...profile} label="connection" placeholder="the tenant's default" error={error} data={profiles} />
      </Row>
      <Row label="connection.servers" pointer={servers.pointer} help="Dialled in place of the profile's own servers.">
        <Computable {...servers}>
          <ListInput {...servers} type={{ type: "list", item: { type: "string" } }} plain />
        </Computable>
      </Row>
    </>
  );
}
