import type { FleetPlanHead, PlanHead } from "@headgate/shared/contract";
import { shownStatus } from "@headgate/shared/contract";
import { listSome } from "@headgate/shared/values";
import { Button, Checkbox, Group } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { UserCheck } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../lib/api.ts";
import { useCan } from "../lib/session.ts";
import { StatusBadge } from "./badges.tsx";
import { Callout, ProblemAlert } from "./states.tsx";
import { Tag } from "./tag.tsx";
import { Time } from "./time.tsx";

/** A tenant's plan or, without `tenant`, the fleet's. */
type Approvable = Pick<PlanHead, "approval" | "author"> &
  Pick<FleetPlanHead, "status"> &
  Partial<Pick<PlanHead, "tenant" | "runStatus">> & { unapproved?: string[] };

export function awaitsApproval({ approval, status }: Approvable): boolean {
  return approval.required && approval.by === null && (status === "ready" || status === "empty");
}

/** For lists. */
export function PlanStatusCell({ plan }: { plan: Approvable }) {
  if (!awaitsApproval(plan)) return <StatusBadge status={shownStatus(plan)} plain />;
  return <Tag plain tone="warning" icon={UserCheck} label="Needs approval" />;
}

interface ApprovalProps {
  plan: Approvable & Pick<PlanHead, "id">;
  /** Whether the plan takes snapshots, which an approval may let an admin skip. */
  takesSnapshots: boolean;
  onApprove(body: { snapshot: boolean }): Promise<unknown>;
}

export function Approval({ plan, takesSnapshots, onApprove }: ApprovalProps) {
  const params = { path: { id: plan.id ?? "" } };
  // Only the server knows whose token made the plan, and who saved the edits that it ships.
  const approver = useQuery({
    queryKey: ["approver", plan.id],
    queryFn: () =>
      unwrap(
        plan.tenant ? api.GET("/plans/{id}/approver", { params }) : api.GET("/fleet/plans/{id}/approver", { params }),
      ),
    enabled: useCan("operator", plan.tenant) && awaitsApproval(plan),
  });
  const refusal = approver.data?.refusal;
  const [snapshot, setSnapshot] = useState(true);
  const approve = useMutation({ mutationFn: () => onApprove({ snapshot }) });
  const { approval } = plan;
  if (approval.by && approval.at) {
    const terms =
      approval.snapshot === false ? ", also with no snapshot" : takesSnapshots && plan.tenant && ", with its snapshots";
    return (
      <Callout tone="neutral" icon={UserCheck}>
        Approved by {approval.by} <Time at={approval.at} />
        {terms}.
      </Callout>
    );
  }
  if (!awaitsApproval(plan)) return null;
  const actions = refusal === null && (
    <Group gap="sm">
      {takesSnapshots && (
        <Checkbox
          size="xs"
          label="Allow skipping snapshots"
          checked={!snapshot}
          onChange={() => setSnapshot(!snapshot)}
        />
      )}
      <Button size="xs" loading={approve.isPending} onClick={() => approve.mutate()}>
        Approve
      </Button>
    </Group>
  );
  return (
    <>
      <Callout tone="warning" icon={UserCheck} title="Needs approval" actions={actions}>
        An operator other than {plan.author} must approve this plan before it can be applied. {refusal}
        {plan.unapproved && <div>Still to approve, also one by one: {listSome(plan.unapproved, 6)}.</div>}
      </Callout>
      <ProblemAlert error={approve.error ?? approver.error} />
    </>
  );
}
