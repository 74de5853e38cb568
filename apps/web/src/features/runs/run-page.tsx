import { type Run, type RunStatus, type RunStep, wasMigrated } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Stack } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { Address } from "../../components/address.tsx";
import { ActionBadge, STATUS_LOOKS, StatusBadge } from "../../components/badges.tsx";
import { Choices, filtersBy, useFiltered } from "../../components/filters.tsx";
import { ButtonLink, resourceRoute, tenantCrumbs, ViewPlan } from "../../components/links.tsx";
import { OutcomeBar } from "../../components/outcome-bar.tsx";
import { LoadedPage, PageHeader, Section } from "../../components/page.tsx";
import { PlanAgainButton } from "../../components/plan-again.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { RestoreButton } from "../../components/restore-button.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { TransferProgress } from "../../components/transfer-progress.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { formatMilliseconds } from "../../lib/duration.ts";
import { shortId } from "../../lib/ids.ts";
import { planQuery, tenantQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { durationOf, isOpen, useLiveRun } from "./run.ts";

const HEADLINES: Record<RunStatus, string> = {
  queued: "Waiting for its turn",
  running: "Applying",
  waiting: "Waiting",
  succeeded: "Applied",
  failed: "Failed",
  stale: "Stopped: the plan was out of date",
  cancelled: "Cancelled",
};

const OPEN = ["waiting", "running", "pending"] as const;
const STATUSES = ["failed", "unknown", "stale", ...OPEN, "skipped", "cancelled", "succeeded"] as const;
const FILTERS = filtersBy(STATUS_LOOKS, ({ status }: RunStep) => status, STATUSES);

export function RunPage() {
  const { id } = useParams({ from: "/_app/runs/$id" });
  const run = useLiveRun(id);
  return (
    <LoadedPage title="Run" query={run}>
      {(run) => <RunView key={id} run={run} />}
    </LoadedPage>
  );
}

function RunView({ run }: { run: Run }) {
  const client = useQueryClient();
  const { id, tenant: slug, status, steps } = run;
  const name = useQuery(tenantQuery(slug)).data?.name || slug;
  const operator = useCan("operator", slug);
  const cancel = useMutation({
    mutationFn: () => unwrap(api.POST("/runs/{id}/cancel", { params: { path: { id } } })),
    onSuccess: () => client.invalidateQueries({ queryKey: ["runs", id] }),
  });
  const { tone, icon } = STATUS_LOOKS[status];

  function nextStep() {
    if (status === "succeeded") {
      return (
        <ButtonLink to="/tenants/$slug" params={{ slug }} variant="default" rightSection={<ArrowRight size={14} />}>
          View resources
        </ButtonLink>
      );
    }
    if (!isOpen(status)) return run.planId && <PlanAgain planId={run.planId} />;
    return (
      operator && (
        <Button variant="default" loading={cancel.isPending || cancel.isSuccess} onClick={() => cancel.mutate()}>
          Cancel run
        </Button>
      )
    );
  }

  return (
    <>
      <PageHeader
        crumbs={tenantCrumbs(slug, "runs")}
        title={`Run for ${name}`}
        badges={<StatusBadge status={status} />}
        description={
          <>
            <code>{shortId(id)}</code> · started by {run.author} <Time at={run.createdAt} />
            {durationOf(run) && ` · took ${durationOf(run)}`}
            {run.ref && ` · ${run.ref}`}
          </>
        }
        actions={run.planId && <ViewPlan to="/plans/$id" id={run.planId} />}
      />
      <Stack gap="sm">
        <Banner tone={tone} icon={icon} headline={HEADLINES[status]} actions={nextStep()}>
          <Outcome run={run} />
        </Banner>
        <ProblemAlert error={cancel.error} />
      </Stack>
      {steps.length > 0 && (
        <Section
          title="Steps"
          badges={
            <span className="muted">
              {formatCount(steps.filter((step) => !isOpen(step.status)).length)} of {formatCount(steps.length)} ended
            </span>
          }
        >
          <OutcomeBar label="Steps that succeeded" statuses={steps.map((step) => step.status)} />
          <Steps run={run} />
        </Section>
      )}
    </>
  );
}

function Outcome({ run: { status, steps, error, waitsUntil } }: { run: Run }) {
  const done = steps.filter((step) => step.status === "succeeded").length;
  const unknown = steps.filter((step) => step.status === "unknown").length;
  const discarded = steps.reduce((sum, step) => sum + (step.discarded ?? 0), 0);
  const more =
    (unknown > 0 ? ` The outcome of ${formatCount(unknown)} is unknown until the server is back.` : "") +
    (discarded > 0 ? ` ${formatCount(discarded, "message")} discarded.` : "");
  const made = `${formatCount(done)} of ${formatCount(steps.length, "change")} made.${more}`;
  if (status === "queued") return "A tenant has one run at a time. This one starts when those before it have ended.";
  if (status === "running") return "You can leave this page; the run goes on.";
  if (status === "waiting") {
    const reasons = new Set(steps.filter((step) => step.status === "waiting").map((step) => step.waitingFor));
    return (
      <>
        {[...reasons].slice(0, 2).join(" ")}{" "}
        {waitsUntil && (
          <>
            The run gives up <Time at={waitsUntil} />.
          </>
        )}
      </>
    );
  }
  if (status === "succeeded" && steps.length === 0) return "Nothing on the server had to change.";
  if (status === "succeeded" && done === steps.length) return `${formatCount(done, "change")} made.${more}`;
  return `${made} ${error?.detail ?? ""}`;
}

function PlanAgain({ planId }: { planId: string }) {
  const plan = useQuery(planQuery(planId)).data;
  return plan && <PlanAgainButton plan={plan} variant="default" />;
}

function detailOf(step: RunStep) {
  const { action, error, status, waitingFor, transfer, snapshotId, interruptedMs, discarded } = step;
  const loss = discarded !== undefined && `Discarded ${formatCount(discarded, "message")}. `;
  if (error) {
    return (
      <span>
        {loss}
        {error.detail} <code className="muted">{error.code}</code>
      </span>
    );
  }
  if (status === "waiting") return waitingFor;
  if (transfer && isOpen(status)) return <TransferProgress transfer={transfer} />;
  const wait = status === "succeeded" ? interruptedMs : undefined;
  const moved = wait !== undefined && (action === "restore" ? "Restored. " : wasMigrated(step) && "Migrated. ");
  return (
    <span>
      {loss}
      {moved}
      {wait !== undefined && `Publishers were interrupted for ${formatMilliseconds(wait)}. `}
      {snapshotId && !moved && <span className="muted">A snapshot was taken first.</span>}
    </span>
  );
}

function Steps({ run }: { run: Run }) {
  const { show } = useSearch({ from: "/_app/runs/$id" });
  const { shown, choices } = useFiltered(run.steps, ({ address }) => [address], FILTERS);
  // Several actions may have one address.
  const keys = new Map(run.steps.map((step, index) => [step, String(index)]));
  const columns: Column<RunStep>[] = [
    {
      header: "Resource",
      width: "2fr",
      cell: ({ address, action, status }) =>
        action === "delete" && status === "succeeded" ? (
          <Address address={address} />
        ) : (
          <Link {...resourceRoute(run.tenant, address)} className={rowLink}>
            <Address address={address} />
          </Link>
        ),
    },
    {
      header: "Action",
      width: run.steps.some(({ action }) => action.includes("-")) ? "150px" : "110px",
      cell: ({ action }) => <ActionBadge action={action} />,
    },
    { header: "Status", width: "120px", cell: ({ status }) => <StatusBadge status={status} plain /> },
    { header: "Detail", width: "3fr", cell: detailOf },
  ];
  const undo: Column<RunStep> = {
    header: "Undo",
    width: "110px",
    actions: true,
    cell({ snapshotId, snapshotGone, address }) {
      if (snapshotGone) return <span className="muted">Snapshot gone</span>;
      return snapshotId && !isOpen(run.status) && <RestoreButton slug={run.tenant} id={snapshotId} address={address} />;
    },
  };
  if (run.steps.some(({ snapshotId }) => snapshotId)) columns.push(undo);
  return (
    <>
      {(run.steps.length > 10 || show) && <Choices choices={choices} />}
      <RowTable label="Steps" columns={columns} items={shown} keyOf={(step) => keys.get(step) ?? ""} />
    </>
  );
}
