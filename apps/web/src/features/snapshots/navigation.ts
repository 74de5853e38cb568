import { Camera } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  tenantTabs: [{ icon: Camera, label: "Snapshots", to: "/tenants/$slug/snapshots", order: 70 }],
};
