import { useQuery } from "@tanstack/react-query";
import { Link, Outlet, useLocation } from "@tanstack/react-router";
import { FollowedDrafts } from "../components/followed-drafts.tsx";
import { LoadedPage, Page, PageHeader } from "../components/page.tsx";
import { reveal, TabbedHead } from "../components/tabbed-head.tsx";
import { TenantActions } from "../features/tenants/tenant-actions.tsx";
import { connectionsQuery, tenantQuery } from "../lib/queries.ts";
import { allows, useSession } from "../lib/session.ts";
import { currentOf, tenantTabs } from "./destinations.ts";

export function TenantLayout({ slug }: { slug: string }) {
  const session = useSession();
  const tenant = useQuery(tenantQuery(slug));
  const hasOperator = useQuery(connectionsQuery(slug)).data?.some(({ operator }) => operator);
  const current = currentOf(tenantTabs, useLocation({ select: ({ pathname }) => pathname }), slug);

  if (tenant.error && !tenant.data) {
    return (
      <LoadedPage title={slug} query={tenant}>
        {() => null}
      </LoadedPage>
    );
  }
  const name = tenant.data?.name || slug;
  const header = (
    <PageHeader
      title={name}
      documentTitle={current ? `${current.label} · ${name}` : name}
      badges={name !== slug && <code className="muted">{slug}</code>}
      actions={<TenantActions slug={slug} />}
    />
  );
  return (
    <>
      <TabbedHead label="Tenant" header={header}>
        {tenantTabs
          .filter(({ role }) => !role || allows(session, role, slug))
          .filter((tab) => !tab.underOperator || hasOperator || tab === current)
          .map((tab) => (
            <Link
              key={tab.to}
              ref={tab === current ? reveal : undefined}
              to={tab.to}
              params={{ slug }}
              activeOptions={{ exact: true, includeSearch: false }}
              data-current={tab === current || undefined}
            >
              <tab.icon size={15} />
              {tab.label}
            </Link>
          ))}
      </TabbedHead>
      <Page key={slug}>
        <FollowedDrafts slug={slug} />
        <Outlet />
      </Page>
    </>
  );
}
