import type { Role } from "@headgate/shared/contract";
import { fieldError } from "../../components/form-dialog.tsx";
import { Radios } from "../../components/radios.tsx";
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

const OWNER = " For all tenants, also manages the team, the settings and rollouts.";
const OPTIONS = Object.entries(ROLES).map(([role, { label, may }]) => ({
  value: role as Role,
  label,
  description: role === "admin" ? may + OWNER : may,
}));

export function GrantFields({ value, onChange, error }: { value: Grant; onChange(to: Grant): void; error: unknown }) {
  return (
    <>
      <Radios label="Role" options={OPTIONS} value={value.role} onChange={(role) => onChange({ ...value, role })} />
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
