import type { RolloutStatus, RolloutTenantStatus } from "@headgate/shared/contract";
import { CircleDotDashed, OctagonPause } from "lucide-react";
import { type Look, STATUS_LOOKS } from "../../components/badges.tsx";
import { Tag } from "../../components/tag.tsx";

export const ROLLOUT_LOOKS: Record<RolloutStatus | RolloutTenantStatus, Look> = {
  ...STATUS_LOOKS,
  skipped: { ...STATUS_LOOKS.skipped, tone: "warning" },
  partial: { label: "Partial", tone: "warning", icon: CircleDotDashed },
  halted: { label: "Halted", tone: "danger", icon: OctagonPause },
};

export function RolloutBadge({ status, plain }: { status: RolloutStatus; plain?: boolean }) {
  return <Tag {...ROLLOUT_LOOKS[status]} plain={plain} spin={status === "running"} />;
}

/** Nothing went wrong for a tenant that a halted rollout did not reach. */
export const TENANT_LOOKS: Record<RolloutTenantStatus, Look> = {
  ...ROLLOUT_LOOKS,
  halted: { ...ROLLOUT_LOOKS.halted, label: "Not reached", tone: "neutral" },
};

export const FLEET_CRUMBS = [{ label: "Fleet", to: "/fleet" }] as const;
