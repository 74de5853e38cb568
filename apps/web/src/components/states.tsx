import { Button, Skeleton, Stack, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, Compass, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { PropsWithChildren, ReactNode } from "react";
import { problemOf } from "../lib/api.ts";
import styles from "./states.module.css";
import type { Tone } from "./tag.tsx";

interface Message {
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon = Info, title, actions, children }: Message) {
  return (
    <div className={styles.empty}>
      <span className={styles.emblem}>
        <Icon size={20} strokeWidth={1.6} />
      </span>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** A remark in small print. */
export const Hint = (text: PropsWithChildren) => <Text c="dimmed" fz={13} {...text} />;

export function Loading({ rows = 4 }: { rows?: number }) {
  return (
    <Stack gap={8} role="status" aria-label="Loading" className={styles.loading}>
      {Array.from({ length: rows }, (_, row) => 1 - row / (rows + 1)).map((opacity) => (
        <Skeleton key={opacity} height={44} opacity={opacity * 0.6} />
      ))}
    </Stack>
  );
}

const ICONS: Partial<Record<Tone, LucideIcon>> = { danger: CircleAlert, warning: TriangleAlert, success: CircleCheck };

type CalloutProps = Message & { tone?: Tone; role?: "alert" | "status" };

export function Callout({ tone = "info", icon, title, actions, role, children }: CalloutProps) {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div className={styles.callout} data-tone={tone} role={role}>
      <Icon size={16} />
      <div className={styles.text}>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Any failure, with each of a 422's errors. Shows nothing without one, so it can be given a mutation's `error`. */
export function ProblemAlert({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  if (!error) return null;
  const { code, title, detail, errors = [] } = problemOf(error);
  const retry = onRetry && (
    <Button size="xs" variant="default" onClick={() => onRetry()}>
      Try again
    </Button>
  );
  return (
    <Callout tone="danger" role="alert" title={code === "unreachable" ? "Unreachable" : title} actions={retry}>
      {!errors.some((issue) => detail.includes(issue.detail)) && detail}
      {errors.length > 0 && (
        <ul>
          {errors.map(({ document, line, pointer, detail }) => (
            <li key={`${document} ${pointer} ${detail}`}>
              <code>{[document, line ? `line ${line}` : pointer].filter(Boolean).join(", ")}</code> {detail}
            </li>
          ))}
        </ul>
      )}
    </Callout>
  );
}

/** A query's loading and error states. A failed refresh is said above the last answer, which stays. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.data === undefined && problemOf(query.error).status === 404) {
    return (
      <EmptyState icon={Compass} title="Not found">
        {problemOf(query.error).detail} It may have been deleted, or the link may be mistyped.
      </EmptyState>
    );
  }
  return (
    <>
      {query.error && (
        <div className={styles.above}>
          <ProblemAlert error={query.error} onRetry={query.refetch} />
        </div>
      )}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}
