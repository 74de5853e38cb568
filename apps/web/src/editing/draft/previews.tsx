import {
  type Checked,
  formatCount,
  type Issue,
  type Plan,
  type PlanRequest,
  stringifyJson,
  type Warning,
} from "@headgate/shared";
import { Loader, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ChangeList } from "../../components/change-list.tsx";
import { BlockerList, Notice, NoticeList, WarningList } from "../../components/notices.tsx";
import { PlanVerdict } from "../../components/plan-verdict.tsx";
import { Loading, ProblemAlert } from "../../components/states.tsx";
import { createPlan } from "../../lib/queries.ts";
import styles from "./draft.module.css";

const TYPING_PAUSE_MS = 300;
const MOST_CHANGES = 50;

export type Preview<T> = ReturnType<typeof usePreview<unknown, T>>;

/** Asks once typing pauses. An answer to an older question is aborted, and the last one stays until the next is here. */
export function usePreview<Question, Answer>(
  key: readonly string[],
  question: Question | undefined,
  ask: (question: Question, signal: AbortSignal) => Promise<Answer>,
) {
  const text = question === undefined ? "" : stringifyJson(question);
  const [settled] = useDebouncedValue(text, TYPING_PAUSE_MS);
  const query = useQuery({
    queryKey: [...key, "preview", settled],
    queryFn: ({ signal }) => ask(question as Question, signal),
    enabled: text !== "" && text === settled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const current = text === settled && !query.isPlaceholderData && !query.isPending;
  return { answer: query.data, error: query.error, retry: query.refetch, current, waiting: text !== "" && !current };
}

export function usePlanPreview(slug: string, request: PlanRequest | undefined): Preview<Plan> {
  return usePreview(["tenants", slug], request, (body, signal) => createPlan(slug, { ...body, preview: true }, signal));
}

export function AsideTitle({ title, note, busy }: { title: string; note?: string; busy?: boolean }) {
  return (
    <div className={styles.asideTitle}>
      <strong>{title}</strong>
      <span className="muted truncate">{note}</span>
      {busy && <Loader size={13} ml="auto" color="var(--hg-muted)" role="status" aria-label="Updating" />}
    </div>
  );
}

/** Holds a preview's place until there is one. */
export function AsideHint({ children }: { children: ReactNode }) {
  return <p className={styles.hint}>{children}</p>;
}

export function Answered<T>({ preview, children }: { preview: Preview<T>; children(answer: T): ReactNode }) {
  if (preview.error) return <ProblemAlert error={preview.error} onRetry={preview.retry} />;
  if (preview.answer === undefined) return <Loading rows={3} />;
  return (
    <div className={`${styles.column} ${styles.answer}`} aria-busy={preview.waiting}>
      {children(preview.answer)}
    </div>
  );
}

interface LivePlanProps {
  preview: Preview<Plan>;
  /** The document that is being edited, and the way to a place in it. */
  editing?: { document: string; show(issue: Issue): void };
}

export function LivePlan({ preview, editing }: LivePlanProps) {
  const goTo = ({ document, pointer, line, detail }: Warning) =>
    editing &&
    document === editing.document &&
    pointer && <GoTo issue={{ pointer, line, detail }} onShow={editing.show} />;
  return (
    <Answered preview={preview}>
      {(plan) => (
        <>
          <PlanVerdict plan={plan} compact />
          <BlockerList blockers={plan.blockers} after={goTo} />
          <WarningList warnings={plan.warnings} after={goTo} />
          <ChangeList
            changes={plan.changes.slice(0, MOST_CHANGES)}
            blocked={new Set(plan.blockers.map(({ address }) => address))}
          />
          {plan.changes.length > MOST_CHANGES && (
            <Text c="dimmed">
              Review the plan to see the other {formatCount(plan.changes.length - MOST_CHANGES, "change")}.
            </Text>
          )}
        </>
      )}
    </Answered>
  );
}

export function issuesOf(checked: Checked<unknown>): Issue[] {
  return checked.ok ? [] : checked.issues;
}

function GoTo({ issue, onShow }: { issue: Issue; onShow(issue: Issue): void }) {
  return (
    <button type="button" className={`quiet ${styles.issue}`} onClick={() => onShow(issue)}>
      {issue.line ? `Go to line ${issue.line}` : "Go to the field"}
    </button>
  );
}

export function IssueList({ issues, onShow }: { issues: readonly Issue[]; onShow(issue: Issue): void }) {
  return (
    <NoticeList items={issues}>
      {(issue) => (
        <Notice tone="danger" icon={<CircleAlert size={16} />}>
          {issue.detail} <GoTo issue={issue} onShow={onShow} />
        </Notice>
      )}
    </NoticeList>
  );
}

export function More({ count, noun }: { count: number; noun: string }) {
  return count > 0 && <Text c="dimmed">And {formatCount(count, noun)}.</Text>;
}
