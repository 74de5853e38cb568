import type { FleetPlan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Progress, Stack } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { STATUS_LOOKS } from "../../components/badges.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { fleetPlanQuery } from "../../lib/open-plan.ts";
import { PlanAgain, useMayPlan } from "./plan-fleet.tsx";

const WORDS = {
  planning: ["Planning", "You can leave this page; it goes on. Nothing changes until the plan is applied."],
  cancelled: ["Cancelled while planning", "It cannot be applied, and has changed nothing."],
  failed: ["Planning failed", "Headgate met an error of its own, which is in its log. Nothing has changed."],
} as const;

type UnfinishedStatus = keyof typeof WORDS;

/** Such a plan has no groups or figures. */
export const isUnfinished = (status: FleetPlan["status"]): status is UnfinishedStatus => status in WORDS;

export function Unfinished({ plan, status }: { plan: FleetPlan; status: UnfinishedStatus }) {
  const { id, progress } = plan;
  const client = useQueryClient();
  const mayPlan = useMayPlan();
  const cancel = useMutation({
    mutationFn: () => unwrap(api.POST("/fleet/plans/{id}/cancel", { params: { path: { id } } })),
    onSuccess: () => client.invalidateQueries(fleetPlanQuery(id)),
  });
  const [[headline, detail], { tone, icon }] = [WORDS[status], STATUS_LOOKS[status]];
  const cancelButton = mayPlan && (
    <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
      Cancel planning
    </Button>
  );
  return (
    <Stack gap="sm">
      <Banner
        tone={tone}
        icon={icon}
        headline={headline}
        actions={status === "planning" ? cancelButton : <PlanAgain plan={plan} />}
      >
        {detail}
      </Banner>
      <ProblemAlert error={cancel.error} />
      <span className="muted">
        {formatCount(progress.done)} of {formatCount(progress.total, "tenant")} planned
      </span>
      {status === "planning" && (
        <Progress
          aria-label="Tenants planned"
          size={6}
          bg="var(--hg-border)"
          transitionDuration={200}
          value={(100 * progress.done) / Math.max(1, progress.total)}
        />
      )}
    </Stack>
  );
}
