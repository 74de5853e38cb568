import type { Role } from "@headgate/shared/contract";
import { Radio, Stack } from "@mantine/core";
import { fieldError } from "../../components/form-dialog.tsx";
import { describeScope, TenantScope } from "../../components/tenant-scope.tsx";

export interface Grant {
  role: Role;
  tenants: string[] | null;
}

export const ROLES: Record<Role, { label: string; may: string }> = {
  viewer: { label: "Viewer", may: "Reads everything but messages." },
  planner: { label: "Planner", may: "Also makes plans, as for a pull request." },
  operator: { label: "Operator", may: "Also edits manifests, applies and approves." },
  admin: { label: "Admin", may: "Also edits connections, lifts protection and restores." },
};

export function GrantFields({
  value,
  onChange,
  error,
}: {
  value: Grant;
  onChange(value: Grant): void;
  error: unknown;
}) {
  const owner = " For all tenants, also manages the team, the settings and rollouts.";
  return (
    <>
      <Radio.Group label="Role" value={value.role} onChange={(role) => onChange({ ...value, role: role as Role })}>
        <Stack gap={8} mt={6}>
          {Object.entries(ROLES).map(([role, { label, may }]) => (
            <Radio key={role} value={role} label={label} description={role === "admin" ? may + owner : may} />
          ))}
        </Stack>
      </Radio.Group>
      <TenantScope
        value={value.tenants}
        onChange={(tenants) => onChange({ ...value, tenants })}
        error={fieldError(error, "tenants")}
      />
    </>
  );
}

export function GrantSummary({ role, tenants }: Grant) {
  return (
    <span>
      {ROLES[role].label}{" "}
      <span className="muted" title={tenants?.join(", ")}>
        · {describeScope(tenants)}
      </span>
    </span>
  );
}
