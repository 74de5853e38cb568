import type { Plan, PlanHead } from "@headgate/shared/contract";
import { Button } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { UserCheck } from "lucide-react";
import { Callout, ProblemAlert } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { planQuery } from "../../lib/queries.ts";
import { useCan, useSession } from "../../lib/session.ts";

export function awaitsApproval({ approval, status }: PlanHead): boolean {
  return approval.required && approval.by === null && (status === "ready" || status === "empty");
}

export function Approval({ id, plan }: { id: string; plan: Plan }) {
  const client = useQueryClient();
  const own = useSession()?.name === plan.author;
  const mayApprove = useCan("operator", plan.tenant) && !own;
  const approve = useMutation({
    mutationFn: () => unwrap(api.POST("/plans/{id}/approve", { params: { path: { id } } })),
    onSuccess: () => client.invalidateQueries(planQuery(id)),
  });
  const { by, at } = plan.approval;
  if (by && at) {
    return (
      <Callout tone="neutral" icon={UserCheck}>
        Approved by {by} <Time at={at} />.
      </Callout>
    );
  }
  if (!awaitsApproval(plan)) return null;
  const button = mayApprove && (
    <Button size="xs" loading={approve.isPending} onClick={() => approve.mutate()}>
      Approve
    </Button>
  );
  return (
    <>
      <Callout tone="warning" icon={UserCheck} title="Needs approval" actions={button}>
        An operator other than {own ? "you" : plan.author} must approve this plan before it can be applied.
      </Callout>
      <ProblemAlert error={approve.error} />
    </>
  );
}
