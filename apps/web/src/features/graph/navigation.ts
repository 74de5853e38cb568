import { Workflow } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: Workflow, label: "Graph", to: "/tenants/$slug/graph", order: 20 }],
};
