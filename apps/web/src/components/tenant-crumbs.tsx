import { Link } from "@tanstack/react-router";

/** The way up from a plan or a run, for `PageHeader`. */
export function tenantCrumbs(slug: string, tab: "plans" | "runs") {
  const exact = { exact: true };
  return [
    <Link key="tenants" to="/tenants" activeOptions={exact}>
      Tenants
    </Link>,
    <Link key="tenant" to="/tenants/$slug" params={{ slug }} activeOptions={exact}>
      {slug}
    </Link>,
    <Link key="tab" to={`/tenants/$slug/${tab}`} params={{ slug }}>
      {tab === "plans" ? "Plans" : "Runs"}
    </Link>,
  ];
}
