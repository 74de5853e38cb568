import { Network } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Network, label: "Fleet", to: "/fleet", order: 20, covers: ["/rollouts"] }],
};
