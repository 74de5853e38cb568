import { Settings } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Settings, label: "Settings", to: "/settings", order: 90 }],
  tenantTabs: [{ icon: Settings, label: "Settings", to: "/tenants/$slug/settings", order: 90 }],
};
