import type { Resource } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { CircleX, GitCompareArrows, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import type { Look } from "../../components/badges.tsx";
import { ACTION_LOOKS, STATUS_LOOKS } from "../../components/badges.tsx";
import { Meter } from "../../components/meter.tsx";
import { Tag } from "../../components/tag.tsx";
import styles from "./resources.module.css";

const MISHAPS = { deleted: "Deleted outside", remade: "Remade outside", taken: "Name taken" };

function lookOf({ state, action, mishap, failure, stalled }: Resource): Look & { plain?: boolean } {
  if (mishap) return { label: MISHAPS[mishap], tone: "warning", icon: GitCompareArrows };
  if (failure) return { label: `Failed to ${action ?? ""}`, tone: "danger", icon: CircleX };
  if (stalled && state === "in-sync") return { label: "Not copying", tone: "warning", icon: Unplug };
  if (state !== "pending") return { ...STATUS_LOOKS[state], plain: state !== "drifted" };
  return { ...ACTION_LOOKS[action ?? "update"], label: `To ${action ?? "update"}` };
}

export function StateBadge({ resource }: { resource: Resource }) {
  return <Tag {...lookOf(resource)} />;
}

interface UsageProps {
  used: number;
  limit?: number;
  format(value: number): string;
  /** Said only on a narrow screen, which has no column headers. */
  unit?: string;
}

function Usage({ used, limit = 0, format, unit }: UsageProps) {
  return (
    <Meter used={used} limit={limit}>
      {format(used)}
      {limit > 0 && <span className="muted"> of {format(limit)}</span>}
      {unit && <span className={styles.unit}> {unit}</span>}
    </Meter>
  );
}

export function messagesOf({ live }: Resource, unit?: string): ReactNode {
  return (
    live?.messages !== undefined && (
      <Usage used={live.messages} limit={live.maxMessages} format={formatCount} unit={unit} />
    )
  );
}

export function sizeOf({ live }: Resource): ReactNode {
  return live?.bytes !== undefined && <Usage used={live.bytes} limit={live.maxBytes} format={approximateSize} />;
}

export function behind(backlog: number | null | undefined): ReactNode {
  if (backlog === undefined || backlog === null) return null;
  return backlog === 0 ? <span className="muted">Caught up</span> : `${formatCount(backlog)} behind`;
}
