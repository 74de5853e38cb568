import { Webhook } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Webhook, label: "Webhooks", to: "/webhooks", order: 80, role: "admin" }],
};
