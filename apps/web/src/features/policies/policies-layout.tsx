import { Link } from "@tanstack/react-router";
import { ClipboardCheck, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { Page, PageHeader } from "../../components/page.tsx";
import { TabbedHead } from "../../components/tabbed-head.tsx";

const TABS = [
  { label: "Rules", to: "/policies", icon: Scale },
  { label: "Compliance", to: "/compliance", icon: ClipboardCheck },
] as const;

export function PoliciesLayout({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <TabbedHead label="Policies" header={<PageHeader title="Policies" documentTitle={title} />}>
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
