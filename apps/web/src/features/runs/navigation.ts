import { CirclePlay } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: CirclePlay, label: "Runs", to: "/tenants/$slug/runs", order: 60 }],
};
