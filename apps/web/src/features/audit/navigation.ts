import { ScrollText } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: ScrollText, label: "Audit log", to: "/audit", order: 60 }],
};
