import { CircleUser, KeyRound, MonitorSmartphone, Users } from "lucide-react";
import type { Navigation } from "../../lib/navigation.ts";

export const navigation: Navigation = {
  pages: [{ icon: Users, label: "Team", to: "/team", order: 70, role: "admin" }],
  commands: [
    { icon: KeyRound, label: "API tokens", to: "/team/tokens", order: 70, role: "admin" },
    { icon: MonitorSmartphone, label: "Everyone's sessions", to: "/team/sessions", order: 71, role: "admin" },
    { icon: CircleUser, label: "Your account and password", to: "/account", order: 72 },
  ],
};
