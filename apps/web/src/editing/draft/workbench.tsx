import { type FleetPlan, formatCount, type Issue, listSome, type Plan } from "@headgate/shared";
import { Button } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useBlocker, useLocation } from "@tanstack/react-router";
import { Check, CircleAlert, Eye, PencilLine } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Look } from "../../components/badges.tsx";
import { Confirm } from "../../components/confirm.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Callout, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { problemOf } from "../../lib/api.ts";
import { Conflict } from "./conflict.tsx";
import styles from "./draft.module.css";
import { FolderOrigin } from "./folder-origin.tsx";
import { HistoryButton } from "./history.tsx";
import type { Draft } from "./use-draft.ts";

const MOST_NAMED = 50;

interface WorkbenchProps<T> {
  draft: Draft<T>;
  /** Faults that keep the draft from being saved or planned. */
  issues: readonly Issue[];
  onShow(issue: Issue): void;
  /** The role that saving takes, if the user lacks it. */
  needs?: string;
  /** Stores a plan with the draft, and goes to it. */
  onReview?(): Promise<Plan | FleetPlan>;
  reviewLabel?: string;
  /** More buttons, before the others. */
  actions?: ReactNode;
  /** Beside the form. */
  aside: ReactNode;
  children: ReactNode;
}

/** What every editor has: a form, a preview beside it, a bar to save from, and guards against losing anyone's edits. */
export function Workbench<T>(props: WorkbenchProps<T>) {
  const { draft, issues, onShow, needs, onReview, reviewLabel = "Review plan", actions, aside, children } = props;
  const { dirty, isNew, save, handOver } = draft;
  const saved = !dirty && !isNew;
  const form = useRef<HTMLFormElement>(null);
  const [discarding, setDiscarding] = useState(false);
  const leaving = useBlocker({ shouldBlockFn: () => true, disabled: !dirty, withResolver: true });

  const ifValid = (act: () => void) => () => {
    if (issues[0]) onShow(issues[0]);
    else if (form.current?.reportValidity()) act();
  };
  const trySave = ifValid(() => needs || saved || save.isPending || save.mutate());
  useHotkeys([["mod+S", trySave]], [], true);

  function discard() {
    draft.forget();
    if (leaving.proceed) leaving.proceed();
    else draft.change(draft.base.value);
    setDiscarding(false);
  }
  return (
    <div>
      {draft.store.history && <FolderOrigin {...draft.store.history} />}
      <div className={styles.columns}>
        <form ref={form} className={styles.column} onSubmit={(event) => event.preventDefault()}>
          {children}
        </form>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section aria-label="Preview" tabIndex={0} className={`${styles.column} ${styles.aside}`}>
          {aside}
        </section>
      </div>
      <div className={styles.bar}>
        <div className={styles.problem}>
          {!draft.movesBack && <Failure error={save.error ?? handOver.error} outlivesPage={draft.outlivesPage} />}
        </div>
        <span role="status" className={styles.status}>
          <Tag plain {...standingOf(props)} />
        </span>
        <div className={styles.buttons}>
          {dirty && (
            <Button variant="subtle" onClick={() => setDiscarding(true)}>
              Discard
            </Button>
          )}
          <HistoryButton draft={draft} readOnly={Boolean(needs) && !onReview} />
          {actions}
          {!needs && (
            <Button
              variant={onReview ? "default" : "filled"}
              loading={save.isPending}
              data-disabled={saved || undefined}
              aria-disabled={saved}
              onClick={trySave}
            >
              Save
            </Button>
          )}
          {onReview && (
            <Button loading={handOver.isPending} onClick={ifValid(() => handOver.mutate(onReview))}>
              {reviewLabel}
            </Button>
          )}
        </div>
      </div>
      {draft.theirs && <Conflict draft={draft} theirs={draft.theirs} />}
      {draft.movesBack && (
        <Confirm
          title={`Saving moves ${formatCount(draft.movesBack.length, "tenant")} back`}
          cancel="Keep editing"
          onClose={save.reset}
          actions={
            <Button color="red" onClick={draft.saveMovingBack}>
              Save and move back
            </Button>
          }
        >
          A rollout has taken {listSome(draft.movesBack, MOST_NAMED)} to a draft that is not saved yet. If you save now,
          their next plans undo that draft, and delete what it added. To keep it, finish its rollout first.
        </Confirm>
      )}
      {(discarding || leaving.status === "blocked") && (
        <Confirm
          title="Discard your unsaved changes?"
          cancel="Keep editing"
          onClose={leaving.reset ?? (() => setDiscarding(false))}
          actions={
            <Button color="red" onClick={discard}>
              Discard changes
            </Button>
          }
        >
          What you changed since the last save will be lost.
        </Confirm>
      )}
    </div>
  );
}

function standingOf<T>({ draft: { dirty, isNew }, issues, needs }: WorkbenchProps<T>): Look {
  if (issues.length > 0) return { label: formatCount(issues.length, "error"), tone: "danger", icon: CircleAlert };
  if (needs) return { label: `Saving takes ${needs}`, tone: "neutral", icon: Eye };
  if (!dirty && !isNew) return { label: "Saved", tone: "success", icon: Check };
  return { label: isNew ? "Not saved yet" : "Unsaved changes", tone: "warning", icon: PencilLine };
}

function Failure({ error, outlivesPage }: { error: unknown; outlivesPage: boolean }) {
  const next = useLocation({ select: ({ href }) => href });
  if (problemOf(error).status !== 401 || !outlivesPage) return <ProblemAlert error={error} />;
  const signIn = (
    <ButtonLink size="xs" to="/sign-in" search={{ next }} ignoreBlocker>
      Sign in
    </ButtonLink>
  );
  return (
    <Callout tone="warning" role="alert" title="Your session has ended" actions={signIn}>
      Your edits are kept until you are back.
    </Callout>
  );
}
