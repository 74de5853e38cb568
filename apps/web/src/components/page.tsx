import { Link, type LinkProps } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode, useEffect } from "react";
import styles from "./page.module.css";
import { Loaded } from "./states.tsx";

/** The column that a page's content sits in. A tenant's tabs are inside one already. */
export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <div className={styles.page} data-narrow={narrow || undefined}>
      {children}
    </div>
  );
}

/** A page about one thing, whose content has the header. `title` stands in for that if it cannot be read. */
export function LoadedPage<T>({ title, ...loaded }: ComponentProps<typeof Loaded<T>> & { title: string }) {
  return (
    <Page>
      {loaded.query.error && !loaded.query.data && <PageHeader title={title} />}
      <Loaded {...loaded} />
    </Page>
  );
}

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Headgate`;
  }, [title]);
}

interface HeadingProps {
  title: ReactNode;
  description?: ReactNode;
  /** Beside the title. */
  badges?: ReactNode;
  actions?: ReactNode;
}

export type Crumb = Pick<LinkProps, "to" | "params"> & { label: string };

interface PageHeaderProps extends HeadingProps {
  title: string;
  documentTitle?: string;
  /** The pages above this one. */
  crumbs?: readonly Crumb[];
}

/** A page's one h1. Inside a tenant's tab the layout has it, so start with a `Section`. */
export function PageHeader({ documentTitle, crumbs, ...heading }: PageHeaderProps) {
  useDocumentTitle(documentTitle ?? heading.title);
  return (
    <div className={styles.pageHeader}>
      {crumbs && (
        <nav aria-label="Breadcrumb" className={styles.crumbs}>
          {crumbs.map(({ label, ...route }, index) => (
            <Fragment key={route.to}>
              {index > 0 && <ChevronRight size={13} />}
              <Link {...route} activeOptions={{ exact: true }}>
                {label}
              </Link>
            </Fragment>
          ))}
        </nav>
      )}
      <Heading level="h1" {...heading} />
    </div>
  );
}

export function Section({ id, children, ...heading }: HeadingProps & { id?: string; children?: ReactNode }) {
  return (
    <section id={id} className={styles.section}>
      <Heading level="h2" {...heading} />
      {children}
    </section>
  );
}

function Heading({ level: Level, title, description, badges, actions }: HeadingProps & { level: "h1" | "h2" }) {
  return (
    <div className={styles.heading}>
      <div>
        <div className={styles.title}>
          <Level>{title}</Level>
          {badges}
        </div>
        {description && <div className={styles.description}>{description}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** A bordered surface. Without `padded`, its content (a table, rows) runs to the edges. */
export function Panel({ padded, className = "", ...props }: ComponentProps<"div"> & { padded?: boolean }) {
  return <div className={`${styles.panel} ${className}`} data-padded={padded || undefined} {...props} />;
}

/** A table in a panel, which scrolls sideways where it is too wide. */
export function DataTable({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={`${styles.panel} ${styles.scroller}`} aria-label={label} tabIndex={0}>
      <table className={styles.table}>{children}</table>
    </section>
  );
}
