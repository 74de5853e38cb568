import { useQuery } from "@tanstack/react-query";
import { Link, Outlet, useLocation } from "@tanstack/react-router";
import { Page, PageHeader } from "../components/page.tsx";
import { Loaded } from "../components/states.tsx";
import { TenantActions } from "../features/tenants/tenant-actions.tsx";
import { tenantQuery } from "../lib/queries.ts";
import { allows, useSession } from "../lib/session.ts";
import { currentOf, tenantTabs } from "./destinations.ts";
import styles from "./shell.module.css";

/** On a phone the tabs scroll sideways. */
function reveal(tab: HTMLElement | null): void {
  const bar = tab?.parentElement;
  if (bar) bar.scrollLeft = tab.offsetLeft - (bar.clientWidth - tab.clientWidth) / 2;
}

export function TenantLayout({ slug }: { slug: string }) {
  const session = useSession();
  const tenant = useQuery(tenantQuery(slug));
  const current = currentOf(tenantTabs, useLocation({ select: ({ pathname }) => pathname }), slug);

  if (tenant.error && !tenant.data) {
    return (
      <Page>
        <PageHeader title={slug} />
        <Loaded query={tenant}>{() => null}</Loaded>
      </Page>
    );
  }
  const name = tenant.data?.name || slug;
  return (
    <>
      <div className={styles.tenantHead}>
        <div>
          <PageHeader
            title={name}
            documentTitle={current ? `${current.label} · ${name}` : name}
            badges={name !== slug && <code className="muted">{slug}</code>}
            actions={<TenantActions slug={slug} />}
          />
          <nav aria-label="Tenant" className={styles.tabs}>
            {tenantTabs
              .filter(({ role }) => !role || allows(session, role, slug))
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
          </nav>
        </div>
      </div>
      <Page key={slug}>
        <Outlet />
      </Page>
    </>
  );
}
