import { listSome } from "@headgate/shared/values";
import { MultiSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { fleetStatusQuery } from "../lib/queries.ts";
import { AllOrSome } from "./radios.tsx";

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

export function TenantScope({ value, onChange, error: refusal }: TenantScopeProps) {
  // An error is about the choice that was sent, and goes once that is changed.
  const [refused, setRefused] = useState({ refusal, value });
  if (refused.refusal !== refusal) setRefused({ refusal, value });
  const error = refused.value === value ? refusal : undefined;
  const known = useQuery(fleetStatusQuery).data?.map(({ tenant }) => tenant) ?? [];
  return (
    <Stack gap={8}>
      <AllOrSome label="Tenants" all="All, and those added later" some="Only some" value={value} onChange={onChange} />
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
