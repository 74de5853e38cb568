import type { ProtectedBy } from "@headgate/shared/contract";
import { Tooltip } from "@mantine/core";
import { Lock } from "lucide-react";

export const PROTECTION_SOURCES: Record<ProtectedBy, string> = {
  override: "the tenant's override",
  definition: "its definition",
  tenant: "the tenant's default",
  settings: "the installation's default",
};

/** The lock of a protected resource, which says what rule set it and how its expression came out. */
export function ProtectionLock({ by, rule }: { by: ProtectedBy | null; rule?: boolean | string | null }) {
  const source = by ? ` by ${PROTECTION_SOURCES[by]}` : "";
  const label = `Protected${source}${typeof rule === "string" ? `: ${rule} came out true` : ""}`;
  return (
    <Tooltip label={label}>
      <Lock
        size={14}
        role="img"
        aria-label={label}
        color="var(--hg-info)"
        style={{ position: "relative", zIndex: 1 }}
      />
    </Tooltip>
  );
}
