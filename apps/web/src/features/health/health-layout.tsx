import { HeartPulse, ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { TabbedPage } from "../../components/tabbed-page.tsx";

const TABS = [
  { label: "Findings", to: "/health", icon: HeartPulse },
  { label: "Usage", to: "/usage", icon: ReceiptText },
] as const;

export function HealthLayout(page: { title: string; children: ReactNode }) {
  return <TabbedPage heading="Health" tabs={TABS} {...page} />;
}
