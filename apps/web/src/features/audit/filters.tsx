import type { AuditEntry } from "@headgate/shared/contract";
import { Autocomplete, CloseButton, SimpleGrid, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type Ref, useEffect, useRef, useState } from "react";
import { fleetStatusQuery } from "../../lib/queries.ts";
import { useSetSearch } from "../../lib/search.ts";

export const FILTER_KEYS = ["action", "target", "tenant", "actor", "from", "to"] as const;
type Filters = Partial<Record<(typeof FILTER_KEYS)[number], string>>;

/** Each matches all of its actions, as `run` does `run.failed`. */
const SUBJECTS =
  "blueprint connection drift fleet-plan manifest messages plan policy request rollout run session settings snapshot tenant token user webhook".split(
    " ",
  );

/** The start of a day where the reader is. What is no date goes to the API as it is, which says so. */
function midnight(day: string, daysLater = 0): string {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return Number.isNaN(date.getTime()) ? day : date.toISOString();
}

/** The API's filter for the address's. Both days count in full. */
export function queryOf({ from, to, ...exact }: Filters): Record<string, string> {
  const query = { ...exact, since: from && midnight(from), until: to && midnight(to, 1) };
  return Object.fromEntries(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : [])));
}

/** `seen` are the entries on the page, whose values are offered. */
export function AuditFilters({ filters, seen }: { filters: Filters; seen: AuditEntry[] }) {
  const setSearch = useSetSearch();
  const tenants = useQuery(fleetStatusQuery).data?.map(({ tenant }) => tenant) ?? [];
  const first = useRef<HTMLInputElement>(null);
  useHotkeys([["/", () => first.current?.focus()]]);
  const bind = (key: keyof Filters) => ({
    value: filters[key] ?? "",
    onChange: (value: string) => setSearch({ [key]: value.trim() || undefined }),
  });
  const offered = (key: "action" | "target" | "actor" | "user") => seen.flatMap((entry) => entry[key] ?? []);
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 6 }} spacing={8}>
      <Exact ref={first} label="Action" {...bind("action")} known={[...SUBJECTS, ...offered("action")]} />
      <Exact label="Target" {...bind("target")} known={offered("target")} />
      <Exact label="Tenant" {...bind("tenant")} known={tenants} />
      <Exact label="Who" {...bind("actor")} known={[...offered("actor"), ...offered("user")]} />
      <Day label="From" {...bind("from")} />
      <Day label="To" {...bind("to")} />
    </SimpleGrid>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
}

const LABEL = { fz: "xs", c: "dimmed" };

/** The address follows a field a moment late, so a field holds its own text. */
function useText(value: string) {
  const [text, setText] = useState(value);
  useEffect(() => setText(value), [value]);
  return [text, setText] as const;
}

/** Only a whole value matches, so it counts once it is chosen, entered or left. */
function Exact({ ref, label, value, onChange, known }: FieldProps & { known: string[]; ref?: Ref<HTMLInputElement> }) {
  const [text, setText] = useText(value);
  const [offering, setOffering] = useState(false);
  return (
    <Autocomplete
      ref={ref}
      label={label}
      labelProps={LABEL}
      placeholder="Any"
      limit={50}
      data={[...new Set(known)].sort()}
      comboboxProps={{ withinPortal: false }}
      rightSection={value && <CloseButton size="sm" aria-label={`Clear ${label}`} onClick={() => onChange("")} />}
      rightSectionPointerEvents="auto"
      value={text}
      onChange={setText}
      onOptionSubmit={onChange}
      onBlur={() => text !== value && onChange(text)}
      dropdownOpened={offering}
      onDropdownOpen={() => setOffering(true)}
      onDropdownClose={() => setOffering(false)}
      onKeyDown={({ key }) => {
        if (key !== "Enter") return;
        onChange(text);
        setOffering(false);
      }}
    />
  );
}

function Day({ label, value, onChange }: FieldProps) {
  const [text, setText] = useText(value);
  return (
    <TextInput
      type="date"
      max="9999-12-31"
      label={label}
      labelProps={LABEL}
      value={text}
      onChange={({ currentTarget }) => {
        setText(currentTarget.value);
        onChange(currentTarget.value);
      }}
    />
  );
}
