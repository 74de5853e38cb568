import type { PlanRequest } from "@headgate/shared/contract";
import { Button, type ButtonProps } from "@mantine/core";
import { restorePlan, useOpenStored } from "../lib/open-plan.ts";
import { createPlan } from "../lib/queries.ts";
import { useCan } from "../lib/session.ts";
import { NoPlan } from "./no-plan.tsx";

interface PlanButtonProps extends ButtonProps {
  slug: string;
  request?: PlanRequest;
  /** A snapshot's id, to plan its restore in place of `request`. */
  restores?: string;
}

/** Makes a plan and opens it. Hidden from those who may not make it. */
export function PlanButton({ slug, request = {}, restores, ...button }: PlanButtonProps) {
  const plan = useOpenStored(() => (restores ? restorePlan(restores) : createPlan(slug, request)));
  if (!useCan(restores ? "admin" : "planner", slug)) return null;
  return (
    <>
      <Button loading={plan.isPending} onClick={() => plan.mutate()} {...button} />
      <NoPlan attempt={plan} />
    </>
  );
}
