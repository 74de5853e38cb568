import { FileCode2, Layers } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Layers, label: "Blueprints", to: "/blueprints", order: 30 }],
  tenantTabs: [
    {
      icon: FileCode2,
      label: "Manifests",
      to: "/tenants/$slug/manifests",
      order: 30,
      covers: ["/tenants/$slug/import"],
    },
  ],
};
