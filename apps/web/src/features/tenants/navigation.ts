import { Building2 } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Building2, label: "Tenants", to: "/tenants", order: 10, covers: ["/plans", "/runs", "/welcome"] }],
};
