import { ClipboardCheck, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { TabbedPage } from "../../components/tabbed-page.tsx";

const TABS = [
  { label: "Rules", to: "/policies", icon: Scale },
  { label: "Compliance", to: "/compliance", icon: ClipboardCheck },
] as const;

export function PoliciesLayout(page: { title: string; children: ReactNode }) {
  return <TabbedPage heading="Policies" tabs={TABS} {...page} />;
}
