import type { FleetPlan, Rollout, RolloutStatus, RolloutTenantStatus } from "@headgate/shared/contract";
import { compareText, formatCount, listSome, own } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { ButtonLink, ViewPlan } from "../../components/links.tsx";
import { Notice, NoticeList } from "../../components/notices.tsx";
import { OutcomeBar } from "../../components/outcome-bar.tsx";
import { LoadedPage, PageHeader, Section } from "../../components/page.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { fleetPlanQuery } from "../../lib/open-plan.ts";
import { FLEET_CRUMBS, ROLLOUT_LOOKS, RolloutBadge, TENANT_LOOKS } from "./looks.tsx";
import { PlanAgain } from "./plan-fleet.tsx";
import { Ahead, Cancel } from "./rollout-actions.tsx";
import { DetailsLink, TenantGrid } from "./tenant-grid.tsx";

const HEADLINES: Record<RolloutStatus, string> = {
  queued: "Starting",
  running: "Rolling out",
  succeeded: "Rolled out",
  failed: "Failed",
  halted: "Halted by a failure",
  partial: "Rolled out in part",
  cancelled: "Cancelled",
};

const REFRESH_MS = 700;
/** A large rollout is megabytes long, so it is read less often, and its progress in between. */
const refreshMsOf = ({ progress }: Rollout) => Math.max(REFRESH_MS, progress.total / 2);

function useProgress(rollout: Rollout): Rollout["progress"] {
  const { id, endedAt, progress } = rollout;
  const client = useQueryClient();
  const enabled = !endedAt && refreshMsOf(rollout) > REFRESH_MS;
  const latest = useQuery({
    queryKey: ["fleet", "rollouts", id, "progress"],
    async queryFn() {
      const now = await unwrap(api.GET("/rollouts/{id}/progress", { params: { path: { id } } }));
      if (now.endedAt) await client.invalidateQueries({ queryKey: ["fleet", "rollouts", id], exact: true });
      return now.progress;
    },
    enabled,
    refetchInterval: 1000,
  }).data;
  return enabled && latest && latest.done > progress.done ? latest : progress;
}

function RunCount({ rollout }: { rollout: Rollout }) {
  const { done, total } = useProgress(rollout);
  return (
    <span className="muted">
      {formatCount(done)} of {formatCount(total, "run")} ended
    </span>
  );
}

export function RolloutPage() {
  const { id } = useParams({ from: "/_app/rollouts/$id" });
  const rollout = useQuery({
    queryKey: ["fleet", "rollouts", id],
    queryFn: (): Promise<Rollout> => unwrap(api.GET("/rollouts/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => state.data?.endedAt === null && refreshMsOf(state.data),
  });
  return (
    <LoadedPage title="Rollout" query={rollout}>
      {(rollout) => <RolloutView key={id} rollout={rollout} />}
    </LoadedPage>
  );
}

function RolloutView({ rollout }: { rollout: Rollout }) {
  const { id, status, endedAt, progress, tenants, waves } = rollout;
  const plan = useQuery(fleetPlanQuery(rollout.fleetPlanId)).data;
  const { tone, icon } = ROLLOUT_LOOKS[status];
  const inWaves = new Set(waves.flat());
  // A tenant that needed no change is no part of the work, but one that was skipped is.
  const statuses = Object.entries(tenants).flatMap(([slug, each]) =>
    inWaves.has(slug) || each === "skipped" ? each : [],
  );
  const headline = status === "partial" && !statuses.includes("succeeded") ? "Not rolled out" : HEADLINES[status];
  const nextStep = rollout.finishedBy ? (
    <ButtonLink to="/rollouts/$id" params={{ id: rollout.finishedBy }} variant="default">
      View rollout {shortId(rollout.finishedBy)}
    </ButtonLink>
  ) : (
    status !== "succeeded" && (
      <>
        <Cancel rollout={rollout} />
        {endedAt && plan && <PlanAgain plan={plan} variant={rollout.advisesAgain ? undefined : "default"} />}
      </>
    )
  );
  return (
    <>
      <PageHeader
        crumbs={FLEET_CRUMBS}
        title="Rollout"
        badges={<RolloutBadge status={status} />}
        description={
          <>
            <code>{shortId(id)}</code> · started by {rollout.author} <Time at={rollout.createdAt} />
            {plan?.ref && ` · ${plan.ref}`}
          </>
        }
        actions={<ViewPlan to="/fleet/plans/$id" id={rollout.fleetPlanId} />}
      />
      <Stack gap="sm">
        <Banner tone={tone} icon={icon} headline={headline} actions={nextStep}>
          {outcomeOf(rollout)}
        </Banner>
        <Ahead rollout={rollout} />
      </Stack>
      <Reasons rollout={rollout} plan={plan} />
      <Section title="Tenants" badges={progress.total > 0 && <RunCount rollout={rollout} />}>
        {progress.total > 0 && <OutcomeBar label="Runs that succeeded" statuses={statuses} />}
        <TenantGrid rollout={rollout} plan={plan} />
      </Section>
    </>
  );
}

function outcomeOf({ status, tenants, waves, endedAt, finishedBy, advice }: Rollout): string {
  const all = Object.values(tenants);
  // These are in no wave, so the count of runs below leaves them out.
  const inWaves = new Set(waves.flat());
  const unchanged = Object.keys(tenants).filter((slug) => tenants[slug] === "succeeded" && !inWaves.has(slug)).length;
  const count = (wanted: RolloutTenantStatus) =>
    all.filter((each) => each === wanted).length - (wanted === "succeeded" ? unchanged : 0);
  if (!endedAt) {
    const isOpen = (slug: string) => ["queued", "running", "waiting"].includes(own(tenants, slug) ?? "");
    const wave = waves.findIndex((slugs) => slugs.some(isOpen)) + 1 || waves.length;
    return `${waves.length > 1 ? `Wave ${wave} of ${waves.length}. ` : ""}You can leave this page; the rollout goes on.`;
  }
  if (status === "succeeded") return `It succeeded for ${formatCount(all.length, "tenant")}.`;
  const parts = (["succeeded", "failed", "skipped", "cancelled", "halted"] as const)
    .filter((each) => count(each) > 0)
    .map((each) => `${formatCount(count(each))} ${TENANT_LOOKS[each].label.toLowerCase()}`);
  if (unchanged > 0) parts.push(`${formatCount(unchanged)} needed no change`);
  const rest = finishedBy ? advice?.replace(finishedBy, shortId(finishedBy)) : advice;
  return `Of ${formatCount(all.length, "tenant")}: ${listSome(parts, 6)}. ${rest}`;
}

/** Why tenants failed or were skipped, and which a cancel left half applied. An outage gives many the same reason, which is said once. */
function Reasons({ rollout, plan }: { rollout: Rollout; plan: FleetPlan | undefined }) {
  const groups = new Map<string, { status: RolloutTenantStatus; reason: string; slugs: string[] }>();
  for (const [slug, reason] of Object.entries(rollout.reasons).sort(([a], [b]) => compareText(a, b))) {
    const status = own(rollout.tenants, slug);
    if (!status) continue;
    const group = groups.get(status + reason) ?? { status, reason, slugs: [] };
    group.slugs.push(slug);
    groups.set(status + reason, group);
  }
  if (groups.size === 0) return null;
  const failedFirst = [...groups.values()].sort(
    (a, b) => Number(b.status === "failed") - Number(a.status === "failed"),
  );
  return (
    <Section title="Failed, skipped or half applied">
      <NoticeList items={failedFirst}>
        {({ status, reason, slugs }) => {
          const { tone, icon: Icon, label } = TENANT_LOOKS[status];
          return (
            <Notice
              tone={tone}
              icon={<Icon size={16} />}
              title={`${label}: ${listSome(slugs, 4)}`}
              action={<DetailsLink slug={slugs[0] ?? ""} rollout={rollout} plan={plan} size="xs" />}
            >
              {reason}
            </Notice>
          );
        }}
      </NoticeList>
    </Section>
  );
}
