import { Link } from "@tanstack/react-router";
import { HeartPulse, ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { Page, PageHeader } from "../../components/page.tsx";
import { TabbedHead } from "../../components/tabbed-head.tsx";

const TABS = [
  { label: "Findings", to: "/health", icon: HeartPulse },
  { label: "Usage", to: "/usage", icon: ReceiptText },
] as const;

export function HealthLayout({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <TabbedHead label="Health" header={<PageHeader title="Health" documentTitle={title} />}>
        {TABS.map(({ label, to, icon: Icon }) => (
          <Link key={to} to={to} activeOptions={{ includeSearch: false }} activeProps={{ "data-current": true }}>
            <Icon size={15} />
            {label}
          </Link>
        ))}
      </TabbedHead>
      <Page>{children}</Page>
    </>
  );
}
