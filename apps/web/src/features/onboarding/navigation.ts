import { Plus } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  commands: [{ icon: Plus, label: "Add tenant", to: "/welcome", order: 10, role: "admin" }],
};
