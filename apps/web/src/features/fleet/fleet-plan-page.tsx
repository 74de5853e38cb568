import type { FleetPlan } from "@headgate/shared/contract";
import { shortWhere } from "@headgate/shared/contract";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { ArrowRight, ListFilter } from "lucide-react";
import { Fragment, useMemo } from "react";
import { Approval, awaitsApproval } from "../../components/approval.tsx";
import { StatusBadge } from "../../components/badges.tsx";
import { DraftSection } from "../../components/draft-section.tsx";
import { HazardsSection, takesSnapshots, useConsent } from "../../components/hazards.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { WarningList } from "../../components/notices.tsx";
import { LoadedPage, PageHeader } from "../../components/page.tsx";
import { VerdictBanner } from "../../components/plan-verdict.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { fleetPlanQuery } from "../../lib/open-plan.ts";
import { risksOf } from "../../lib/risks.ts";
import { useCan } from "../../lib/session.ts";
import { DocumentsSection } from "./documents.tsx";
import { GroupsSection } from "./groups.tsx";
import { FLEET_CRUMBS } from "./looks.tsx";
import { PlanAgain, PlanFleetButton } from "./plan-fleet.tsx";
import { isUnfinished, Unfinished } from "./planning.tsx";
import { RolloutBar } from "./rollout-bar.tsx";
import { fateOf, fleetVerdictOf, goesAhead } from "./verdict.ts";

export function FleetPlanPage() {
  const { id } = useParams({ from: "/_app/fleet/plans/$id" });
  const plan = useQuery({
    ...fleetPlanQuery(id),
    refetchInterval: ({ state }) =>
      state.data?.status === "planning" ? 700 : state.data && awaitsApproval(state.data) && 5000,
  });
  // The key keeps one plan's acknowledgements and dialogs from carrying over to the next.
  return (
    <LoadedPage title="Fleet plan" query={plan}>
      {(plan) => (
        <Fragment key={id}>
          <Header plan={plan} />
          {isUnfinished(plan.status) ? <Unfinished plan={plan} status={plan.status} /> : <Review plan={plan} />}
        </Fragment>
      )}
    </LoadedPage>
  );
}

function Header({ plan }: { plan: FleetPlan }) {
  const { id, status, where, documents } = plan;
  return (
    <PageHeader
      crumbs={FLEET_CRUMBS}
      title={plan.mode ? "Fleet recovery plan" : "Fleet plan"}
      badges={<StatusBadge status={status} />}
      description={
        <>
          <code>{shortId(id)}</code> · made by {plan.author} <Time at={plan.createdAt} />
          {plan.ref && ` · ${plan.ref}`}
          {plan.at && ` · as of ${plan.at}`}
          {where && (
            <>
              {" "}
              · where <code>{shortWhere(where)}</code>
            </>
          )}
        </>
      }
      actions={
        !documents &&
        status !== "planning" && (
          <PlanFleetButton from={plan} variant="default" leftSection={<ListFilter size={15} />}>
            Choose tenants
          </PlanFleetButton>
        )
      }
    />
  );
}

function Review({ plan }: { plan: FleetPlan }) {
  const { id, status, groups, draft, documents } = plan;
  const client = useQueryClient();
  const owner = useCan("admin");
  const verdict = useMemo(() => fleetVerdictOf(plan), [plan]);
  const risks = useMemo(
    () =>
      risksOf([
        ...(documents ?? []).map(({ path, hazards }) => ({ address: path, hazards })),
        ...groups.filter(goesAhead).flatMap(({ tenants, changes }) => changes.map((one) => ({ ...one, tenants }))),
      ]),
    [groups, documents],
  );
  const consent = useConsent(risks);
  const moves =
    (draft !== undefined || Boolean(documents?.length)) && groups.some((group) => fateOf(group) === "empty");
  const isOpen = status !== "applied" && status !== "stale" && !documents?.some(({ deferred }) => deferred);
  const applicable = isOpen && (moves || groups.some(goesAhead));

  async function approve(body: { snapshot: boolean }) {
    await unwrap(api.POST("/fleet/plans/{id}/approve", { params: { path: { id } }, body }));
    await client.invalidateQueries(fleetPlanQuery(id));
  }

  return (
    <>
      <Stack gap="sm">
        <VerdictBanner verdict={verdict} actions={<NextStep plan={plan} />} />
        <WarningList warnings={plan.warnings} />
        <Approval plan={plan} takesSnapshots={takesSnapshots(consent.risks)} onApprove={approve} />
      </Stack>
      <HazardsSection consent={consent} applicable={applicable} mayApply={owner} />
      {documents && <DocumentsSection plan={plan} />}
      {draft && !documents && <DraftSection draft={draft} note={whenSaved(draft)} />}
      {groups.length > 0 && <GroupsSection plan={plan} />}
      {applicable && <RolloutBar plan={plan} consent={consent} />}
    </>
  );
}

function whenSaved({ blueprints, settings, policies }: NonNullable<FleetPlan["draft"]>): string {
  const moves = (blueprints || settings) && "Each tenant moves to it with its own run. It is saved once all have.";
  return [moves, policies && "Policies are saved when the rollout starts."].filter(Boolean).join(" ");
}

function NextStep({ plan }: { plan: FleetPlan }) {
  if (plan.rolloutId) {
    const look = { variant: "default", rightSection: <ArrowRight size={14} /> };
    return (
      <ButtonLink to="/rollouts/$id" params={{ id: plan.rolloutId }} {...look}>
        View the rollout
      </ButtonLink>
    );
  }
  if (plan.status === "stale") return <PlanAgain plan={plan} />;
  return plan.tenants.blocked > 0 && <PlanAgain plan={plan} variant="default" />;
}
