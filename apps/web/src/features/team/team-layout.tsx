import { Link, Outlet } from "@tanstack/react-router";
import { KeyRound, MonitorSmartphone, Users } from "lucide-react";
import { OwnersOnly } from "../../components/owners-only.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { TabbedHead } from "../../components/tabbed-head.tsx";

const TABS = [
  { label: "Users", to: "/team", icon: Users },
  { label: "API tokens", to: "/team/tokens", icon: KeyRound },
  { label: "Sessions", to: "/team/sessions", icon: MonitorSmartphone },
] as const;

export function TeamLayout() {
  return (
    <>
      <TabbedHead label="Team" header={<PageHeader title="Team" />}>
        {TABS.map(({ label, to, icon: Icon }) => (
          <Link
            key={to}
            to={to}
            activeOptions={{ exact: true, includeSearch: false }}
            activeProps={{ "data-current": true }}
          >
            <Icon size={15} />
            {label}
          </Link>
        ))}
      </TabbedHead>
      <Page>
        <OwnersOnly>
          <Outlet />
        </OwnersOnly>
      </Page>
    </>
  );
}
