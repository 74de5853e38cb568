import { hasLoss, type Plan, shownStatus, withRecount } from "@headgate/shared/contract";
import { listSome } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { useMemo, useState } from "react";
import { Approval, awaitsApproval } from "../../components/approval.tsx";
import { StatusBadge } from "../../components/badges.tsx";
import { DraftSection } from "../../components/draft-section.tsx";
import { HazardsSection, takesSnapshots, useConsent } from "../../components/hazards.tsx";
import { ButtonLink, tenantCrumbs } from "../../components/links.tsx";
import { BlockerList, WarningList } from "../../components/notices.tsx";
import { LoadedPage, PageHeader, Section } from "../../components/page.tsx";
import { PlanAgainButton } from "../../components/plan-again.tsx";
import { PlanVerdict } from "../../components/plan-verdict.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useApplyRefusal } from "../../lib/applying.ts";
import { shortId } from "../../lib/ids.ts";
import { planQuery, tenantQuery } from "../../lib/queries.ts";
import { risksOf } from "../../lib/risks.ts";
import { ApplyBar } from "./apply-bar.tsx";
import { ChangesSection } from "./changes.tsx";
import { CopyAsCurl } from "./copy-as-curl.tsx";
import { CouldMigrate } from "./could-migrate.tsx";

const TITLES = { apply: "Plan", recover: "Recovery plan", destroy: "Offboarding plan", forget: "Offboarding plan" };

export function PlanPage() {
  const { id } = useParams({ from: "/_app/plans/$id" });
  const plan = useQuery({
    ...planQuery(id),
    refetchInterval: ({ state }) => state.data && awaitsApproval(state.data) && 5000,
  });
  // The key keeps one plan's acknowledgements from carrying over to the next.
  return (
    <LoadedPage title="Plan" query={plan}>
      {(plan) => <Review key={id} id={id} plan={plan} />}
    </LoadedPage>
  );
}

/** A plan may be read hours after it was made, so its losses are counted again while it is open. */
function useTodaysCounts(id: string, stored: Plan): Plan {
  const isOpen = stored.status === "ready" && stored.changes.some(hasLoss);
  const { data } = useQuery({
    queryKey: ["plans", id, "losses"],
    queryFn: () => unwrap(api.GET("/plans/{id}/losses", { params: { path: { id } } })),
    enabled: isOpen,
    refetchInterval: 15_000,
  });
  return useMemo(() => (isOpen && data ? withRecount(stored, data) : stored), [isOpen, stored, data]);
}

function Review({ id, plan: stored }: { id: string; plan: Plan }) {
  const plan = useTodaysCounts(id, stored);
  const slug = plan.tenant;
  const name = useQuery(tenantQuery(slug)).data?.name || slug;
  const mayApply = !useApplyRefusal(plan);
  const client = useQueryClient();
  const consent = useConsent(useMemo(() => risksOf(plan.changes), [plan]));
  const [timeout, setTimeout] = useState<string>();

  const applicable = plan.status === "ready" || (plan.status === "empty" && plan.draft !== undefined);
  const request = { ...consent.request, timeout };
  const warnings = plan.warnings.filter(({ code }) => code !== "could-migrate");
  const title = plan.copyTo ? "Copy of a snapshot" : plan.restores ? "Restore plan" : TITLES[plan.mode];

  async function approve(body: { snapshot: boolean }) {
    await unwrap(api.POST("/plans/{id}/approve", { params: { path: { id } }, body }));
    await client.invalidateQueries(planQuery(id));
  }

  return (
    <>
      <PageHeader
        crumbs={tenantCrumbs(slug, "plans")}
        title={`${title} for ${name}`}
        badges={<StatusBadge status={shownStatus(plan)} />}
        description={<Provenance id={id} plan={plan} expires={applicable} />}
        actions={<CopyAsCurl plan={plan} apply={applicable ? request : undefined} />}
      />
      <Stack gap="sm">
        <PlanVerdict plan={plan} actions={<NextStep plan={plan} />} />
        <Approval plan={plan} takesSnapshots={takesSnapshots(consent.risks)} onApprove={approve} />
        <CouldMigrate id={id} plan={plan} />
      </Stack>
      {plan.blockers.length > 0 && (
        <Section title="Blockers">
          <BlockerList blockers={plan.blockers} slug={slug} plan={id} />
        </Section>
      )}
      <HazardsSection slug={slug} consent={consent} applicable={applicable} mayApply={mayApply} />
      {warnings.length > 0 && (
        <Section title="Warnings">
          <WarningList warnings={warnings} />
        </Section>
      )}
      {plan.draft && <DraftSection draft={plan.draft} note="Saved when the plan is applied" />}
      {plan.changes.length > 0 && <ChangesSection id={id} plan={plan} />}
      {applicable && <ApplyBar id={id} plan={plan} consent={consent} request={request} onTimeout={setTimeout} />}
    </>
  );
}

function Provenance({ id, plan, expires }: { id: string; plan: Plan; expires: boolean }) {
  return (
    <>
      <code>{shortId(id)}</code> · made by {plan.author} <Time at={plan.createdAt} />
      {plan.ref && ` · ${plan.ref}`}
      {plan.scope && ` · only ${listSome(plan.scope.manifests.map((name) => `manifest/${name}`))}`}
      {plan.at && ` · as of ${plan.at}`}
      {plan.only && ` · only ${listSome(plan.only)}`}
      {expires && plan.expiresAt && (
        <>
          {" "}
          · expires <Time at={plan.expiresAt} />
        </>
      )}
    </>
  );
}

function NextStep({ plan }: { plan: Plan }) {
  if (plan.status === "stale") return <PlanAgainButton plan={plan} label="Make a new plan" />;
  if (plan.status === "blocked") return <PlanAgainButton plan={plan} variant="default" />;
  if (!plan.runId) return null;
  return (
    <ButtonLink to="/runs/$id" params={{ id: plan.runId }} variant="default" rightSection={<ArrowRight size={14} />}>
      View the run
    </ButtonLink>
  );
}
