import { FileDiff } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: FileDiff, label: "Plans", to: "/tenants/$slug/plans", order: 50 }],
};
