import { Plug } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: Plug, label: "Connections", to: "/tenants/$slug/connections", order: 40 }],
};
