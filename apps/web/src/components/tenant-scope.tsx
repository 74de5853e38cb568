import { listSome } from "@headgate/shared/values";
import { Group, MultiSelect, Radio, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { fleetStatusQuery } from "../lib/queries.ts";

/** Slugs, or null for all tenants. */
type Scope = string[] | null;

export function describeScope(tenants: Scope): string {
  return tenants === null ? "All tenants" : listSome(tenants, 3) || "No tenant";
}

interface TenantScopeProps {
  value: Scope;
  onChange(value: Scope): void;
  error?: string;
}

/** "All" is a choice of its own, so that emptying the list never widens anything. */
export function TenantScope({ value, onChange, error }: TenantScopeProps) {
  const known = useQuery(fleetStatusQuery).data?.map(({ tenant }) => tenant) ?? [];
  return (
    <Stack gap={8}>
      <Radio.Group label="Tenants" value={value ? "some" : "all"} onChange={(to) => onChange(to === "all" ? null : [])}>
        <Group mt={6} gap="6px 20px">
          <Radio value="all" label="All, and those added later" />
          <Radio value="some" label="Only some" />
        </Group>
      </Radio.Group>
      {value && (
        <MultiSelect
          searchable
          hidePickedOptions
          selectFirstOptionOnChange
          limit={50}
          aria-label="Chosen tenants"
          placeholder="Choose tenants"
          nothingFoundMessage="No such tenant"
          data={[...new Set([...known, ...value])]}
          value={value}
          onChange={onChange}
          error={error && value.length === 0 ? "Choose a tenant, or all of them." : error}
        />
      )}
    </Stack>
  );
}
