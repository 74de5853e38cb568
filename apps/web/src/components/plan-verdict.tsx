import type { Plan, Summary } from "@headgate/shared/contract";
import { countedAction } from "@headgate/shared/contract";
import { Group } from "@mantine/core";
import { Ban, CircleCheck, Equal, History, type LucideIcon, ShieldCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type Verdict, verdictOf } from "../lib/verdict.ts";
import { ACTION_LOOKS, ACTION_ORDER } from "./badges.tsx";
import styles from "./plan-verdict.module.css";
import { Tag, type Tone } from "./tag.tsx";

const LOOKS: Record<Verdict["kind"], [Tone, LucideIcon]> = {
  empty: ["neutral", Equal],
  safe: ["success", ShieldCheck],
  hazardous: ["warning", TriangleAlert],
  lossy: ["danger", TriangleAlert],
  blocked: ["danger", Ban],
  stale: ["warning", History],
  applied: ["accent", CircleCheck],
};

interface BannerProps {
  tone: Tone;
  icon: LucideIcon;
  headline: string;
  compact?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

/** The one thing to know about a page. */
export function Banner({ tone, icon: Icon, headline, compact, actions, children }: BannerProps) {
  return (
    <div className={styles.banner} data-tone={tone} data-compact={compact || undefined}>
      <span className={styles.emblem}>
        <Icon size={compact ? 15 : 19} strokeWidth={2.2} />
      </span>
      <div className={styles.text} role="status">
        <strong>{headline}</strong> <div>{children}</div>
      </div>
      {actions}
    </div>
  );
}

type VerdictProps = Pick<BannerProps, "compact" | "actions">;

/** What a plan does, and whether that is safe. */
export function PlanVerdict({ plan, ...banner }: { plan: Plan } & VerdictProps) {
  return <VerdictBanner verdict={useMemo(() => verdictOf(plan), [plan])} {...banner} />;
}

export function VerdictBanner({ verdict: { kind, headline, detail }, ...banner }: { verdict: Verdict } & VerdictProps) {
  const [tone, icon] = LOOKS[kind];
  return (
    <Banner tone={tone} icon={icon} headline={headline} {...banner}>
      {detail}
    </Banner>
  );
}

export function SummaryTags({ summary }: { summary: Summary }) {
  const actions = ACTION_ORDER.filter((action) => summary[action]);
  if (actions.length === 0) return <span className="muted">No changes</span>;
  return (
    <Group gap={4}>
      {actions.map((action) => (
        <Tag key={action} tone={ACTION_LOOKS[action].tone} icon={ACTION_LOOKS[action].icon}>
          {countedAction(action, summary[action] ?? 0)}
        </Tag>
      ))}
    </Group>
  );
}
