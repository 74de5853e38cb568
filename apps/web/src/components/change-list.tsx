import type { Action, Change } from "@headgate/shared/contract";
import { countedAction } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Link } from "@tanstack/react-router";
import { History, Hourglass, MoveRight, TriangleAlert } from "lucide-react";
import { useMemo } from "react";
import { hazardTitle, lostMessages } from "../lib/verdict.ts";
import { Address } from "./address.tsx";
import { ACTION_LOOKS, ACTION_ORDER, ActionBadge, StatusBadge } from "./badges.tsx";
import styles from "./change-list.module.css";
import { FieldDiff } from "./field-diff.tsx";
import { resourceRoute } from "./links.tsx";
import { LongList } from "./long-list.tsx";
import { Panel } from "./page.tsx";
import { ProtectionLock } from "./protection-lock.tsx";
import { Tag } from "./tag.tsx";
import { Time } from "./time.tsx";

interface ChangeListProps {
  changes: readonly Change[];
  /** With it, a resource that exists links to its page. */
  slug?: string;
  /** Whether the drift in it is still there to be settled. */
  open?: boolean;
  /** Addresses that a blocker names. */
  blocked?: ReadonlySet<string | undefined>;
  /** The figures are sums over several tenants. */
  summed?: boolean;
}

interface Row {
  key: string;
  change: Change;
  /** On the first change of a group, the size of the group. */
  opens?: number;
}

/** Changes grouped by action. A long list follows the window's scrolling, so do not put it in a scrolling box. */
export function ChangeList({ changes, blocked, ...shared }: ChangeListProps) {
  const rows = useMemo(
    () =>
      ACTION_ORDER.flatMap((action) =>
        changes
          .filter((change) => change.action === action)
          .map(
            (change, index, group): Row => ({
              key: `${action} ${index} ${change.address}`,
              change,
              opens: index === 0 ? group.length : undefined,
            }),
          ),
      ),
    [changes],
  );
  return (
    <LongList items={rows} keyOf={({ key }) => key} estimate={130}>
      {({ change, opens }, index) => (
        <>
          {opens && <GroupHeading action={change.action} count={opens} first={index === 0} />}
          <div className={styles.slot}>
            <ChangeCard change={change} {...shared} blocked={blocked?.has(change.address)} />
          </div>
        </>
      )}
    </LongList>
  );
}

function GroupHeading({ action, count, first }: { action: Action; count: number; first: boolean }) {
  return (
    <p className={styles.group} data-first={first || undefined}>
      <strong>{countedAction(action, count)}</strong>
      <span className="muted">{ACTION_LOOKS[action].meaning}</span>
    </p>
  );
}

const MIGRATIONS = {
  planned: { tone: "success", label: "Migrates its messages", title: "Its consumers keep their positions too." },
  possible: { tone: "info", label: "Could be migrated", title: "With onReplace: migrate, it would keep its messages." },
} as const;
const DEFERRED = "Its server, or the resource to adopt, is not there yet. The run waits for it.";

type ChangeCardProps = Pick<ChangeListProps, "slug" | "open" | "summed"> & { change: Change; blocked?: boolean };

function ChangeCard({ change, slug, open, summed, blocked }: ChangeCardProps) {
  const { address, action, fields, effectiveLabels, hazards } = change;
  // A new resource's labels are all in its chips, so their rows would only repeat them.
  const shown = action === "create" ? fields.filter(({ path }) => !path.startsWith("labels.")) : fields;
  const labelled = action !== "delete" && action !== "forget" && Object.keys(effectiveLabels).length > 0;
  const lost = lostMessages(hazards);
  return (
    <Panel role="article" aria-label={`${action} ${address}`}>
      <div className={styles.head}>
        <ActionBadge action={action} />
        {slug && action !== "create" ? (
          <Link {...resourceRoute(slug, address)} className={styles.link}>
            <Address address={address} />
          </Link>
        ) : (
          <Address address={address} />
        )}
        {change.protected && <ProtectionLock by={change.protectedBy} />}
        {change.from && <span className={styles.note}>was {change.from}</span>}
        {change.parent && <span className={styles.note}>backs {change.parent}</span>}
        {blocked && <StatusBadge status="blocked" />}
        {[...new Set(hazards.map(({ code }) => code))].map((code) => (
          <Tag key={code} tone={code === "data-loss" && lost ? "danger" : "warning"} icon={TriangleAlert}>
            {hazardTitle(code, hazards)}
          </Tag>
        ))}
        {change.migration && <Tag icon={MoveRight} {...MIGRATIONS[change.migration]} />}
        {change.recoversFrom && (
          <Tag tone="info" icon={History}>
            {formatCount(change.recoversFrom.messages, "message")}
            {summed ? " in all, the oldest" : ","} as of <Time at={change.recoversFrom.asOf} />
          </Tag>
        )}
        {change.deferred && <Tag tone="info" icon={Hourglass} label="Deferred" title={DEFERRED} />}
        <span className={`${styles.note} ${styles.document}`}>{change.document}</span>
      </div>
      {(shown.length > 0 || labelled) && (
        <div className={styles.body}>
          <FieldDiff
            address={address}
            slug={open ? slug : undefined}
            fields={shown}
            labels={labelled ? effectiveLabels : undefined}
          />
        </div>
      )}
    </Panel>
  );
}
