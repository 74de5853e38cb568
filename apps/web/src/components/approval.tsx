import type { PlanHead } from "@headgate/shared/contract";
import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { UserCheck } from "lucide-react";
import { useCan, useSession } from "../lib/session.ts";
import { StatusBadge } from "./badges.tsx";
import { Callout, ProblemAlert } from "./states.tsx";
import { Tag } from "./tag.tsx";
import { Time } from "./time.tsx";

/** A tenant's plan or, without `tenant`, the fleet's. */
type Approvable = Pick<PlanHead, "approval" | "status" | "author"> & { tenant?: string };

export function awaitsApproval({ approval, status }: Approvable): boolean {
  return approval.required && approval.by === null && (status === "ready" || status === "empty");
}

/** For lists. */
export function PlanStatusCell({ plan }: { plan: Approvable }) {
  if (!awaitsApproval(plan)) return <StatusBadge status={plan.status} plain />;
  return (
    <Tag plain tone="warning" icon={UserCheck}>
      Needs approval
    </Tag>
  );
}

export function Approval({ plan, onApprove }: { plan: Approvable; onApprove(): Promise<unknown> }) {
  const own = useSession()?.name === plan.author;
  const mayApprove = useCan("operator", plan.tenant) && !own;
  const approve = useMutation({ mutationFn: onApprove });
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
