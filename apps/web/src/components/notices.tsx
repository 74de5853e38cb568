import { type Blocker, groupNotices, type Warning } from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";
import { Button } from "@mantine/core";
import { Link, type LinkOptions } from "@tanstack/react-router";
import { ArrowRight, Ban, Info, Lock, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Address } from "./address.tsx";
import { ButtonLink, documentRoute, resourceRoute } from "./links.tsx";
import styles from "./notices.module.css";
import { Panel } from "./page.tsx";
import type { Tone } from "./tag.tsx";

const BLOCKER_TITLES: Record<Blocker["code"], string> = {
  protected: "Protected",
  exists: "Already on the server",
  unreachable: "Server unreachable",
  unauthorized: "Access refused",
  unsupported: "Not supported by this server",
  limit: "Over the account's limit",
  conflict: "Conflict",
  invalid: "Invalid definition",
  policy: "Breaks a rule",
};

const FIRST_SHOWN = 5;
const MORE_SHOWN = 100;

/** Rows in a panel: the first few, and more on request. */
export function NoticeList<T>({ items, children }: { items: readonly T[]; children(item: T): ReactNode }) {
  const [most, setMost] = useState(FIRST_SHOWN);
  if (items.length === 0) return null;
  const hidden = items.length - most;
  return (
    <Panel>
      <ul className={styles.list}>
        {items.slice(0, most).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button
          variant="subtle"
          size="xs"
          fullWidth
          radius={0}
          className={styles.more}
          onClick={() => setMost(most + MORE_SHOWN)}
        >
          Show {hidden > MORE_SHOWN ? `${MORE_SHOWN} of ` : ""}
          {formatCount(hidden)} more
        </Button>
      )}
    </Panel>
  );
}

interface NoticeProps {
  tone: Tone;
  icon: ReactNode;
  title?: ReactNode;
  address?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone, icon, title, address, action, children }: NoticeProps) {
  return (
    <div className={styles.notice} data-tone={tone}>
      <span className={styles.icon}>{icon}</span>
      <div className={styles.text}>
        {(title || address) && (
          <div className={styles.title}>
            {title && <strong>{title}</strong>}
            {address && <Address address={address} />}
          </div>
        )}
        {children}
      </div>
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

interface ListProps {
  /** What follows a notice's text. */
  after?(notice: Warning): ReactNode;
}

/** With `slug`, each blocker links to where it can be lifted. */
export function BlockerList({
  blockers,
  slug,
  plan,
  after,
}: ListProps & { blockers: readonly Blocker[]; slug?: string; plan?: string }) {
  return (
    <NoticeList items={groupNotices(blockers)}>
      {(blocker) => (
        <Notice
          tone="danger"
          icon={blocker.code === "protected" ? <Lock size={16} /> : <Ban size={16} />}
          title={BLOCKER_TITLES[blocker.code]}
          address={blocker.addresses.length > 1 ? undefined : blocker.address}
          action={slug && <Remedy slug={slug} plan={plan} blocker={blocker} />}
        >
          {blocker.detail} <Whereabouts notice={blocker} /> {after?.(blocker)}
          {blocker.addresses.length > 1 && <div className="muted">Affects {listSome(blocker.addresses, 3)}.</div>}
        </Notice>
      )}
    </NoticeList>
  );
}

const PLAIN = { tone: "neutral", icon: <Info size={16} /> } as const;
const UNDOES_WORK = { tone: "warning", icon: <TriangleAlert size={16} /> } as const;

export function WarningList({ warnings, after }: ListProps & { warnings: readonly Warning[] }) {
  return (
    <NoticeList items={warnings}>
      {(warning) => (
        <Notice {...(warning.code === "draft-replaced" ? UNDOES_WORK : PLAIN)} address={warning.address}>
          {warning.detail} <Whereabouts notice={warning} /> {after?.(warning)}
        </Notice>
      )}
    </NoticeList>
  );
}

function Whereabouts({ notice: { document, line, pointer, policy } }: { notice: Warning }) {
  // A broken rule's words begin with the definition's place.
  if (policy)
    return (
      <Link to="/policies/$name" params={{ name: policy }} className={`quiet ${styles.policy}`}>
        View the policy
      </Link>
    );
  if (!document || !(line || pointer)) return null;
  return (
    <span className="muted">
      ({document}, {line ? `line ${line}` : pointer})
    </span>
  );
}

function Remedy({ slug, plan, blocker }: { slug: string; plan?: string; blocker: Blocker }) {
  const { code, address, document, connection } = blocker;
  const link = (label: string, route: LinkOptions) => (
    <ButtonLink size="xs" variant="default" rightSection={<ArrowRight size={13} />} {...route}>
      {label}
    </ButtonLink>
  );
  if (code === "protected" && address)
    return link("Review protection", { ...resourceRoute(slug, address), search: { plan }, hash: "protection" });
  if (code === "unreachable" || code === "unauthorized" || (connection && !document)) {
    const search = { edit: connection };
    return link("Check the connection", { to: "/tenants/$slug/connections", params: { slug }, search });
  }
  if (document) return link(`Edit ${document}`, documentRoute(slug, document, blocker));
  return link("Open the manifests", { to: "/tenants/$slug/manifests", params: { slug } });
}
