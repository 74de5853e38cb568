import { Import } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  commands: [{ icon: Import, label: "Import resources", to: "/tenants/$slug/import", order: 30, role: "planner" }],
};
