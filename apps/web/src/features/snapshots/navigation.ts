import { Camera } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  commands: [{ icon: Camera, label: "Snapshots of deleted tenants", to: "/deleted-tenants", order: 70, role: "admin" }],
  tenantTabs: [{ icon: Camera, label: "Snapshots", to: "/tenants/$slug/snapshots", order: 70 }],
};
