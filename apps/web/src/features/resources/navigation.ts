import { Layers } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: Layers, label: "Resources", to: "/tenants/$slug", order: 10 }],
};
