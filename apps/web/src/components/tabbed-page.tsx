import { Link, type LinkProps } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Page, PageHeader } from "./page.tsx";
import { TabbedHead } from "./tabbed-head.tsx";

interface TabbedPageProps {
  heading: string;
  tabs: readonly { label: string; to: NonNullable<LinkProps["to"]>; icon: LucideIcon }[];
  /** The document's. */
  title: string;
  children: ReactNode;
}

/** One of a few pages that share a heading. */
export function TabbedPage({ heading, tabs, title, children }: TabbedPageProps) {
  return (
    <>
      <TabbedHead label={heading} header={<PageHeader title={heading} documentTitle={title} />}>
        {tabs.map(({ label, to, icon: Icon }) => (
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
