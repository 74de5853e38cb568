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
  if (!useCan(restores ? "admin" : "planner", slug)) return null;
  return <OpenPlanButton store={() => (restores ? restorePlan(restores) : createPlan(slug, request))} {...button} />;
}

/** Opens the plan or fleet plan that `store` makes, or says why there is none. */
export function OpenPlanButton({ store, ...button }: ButtonProps & { store(): Promise<unknown> }) {
  const plan = useOpenStored(store);
  return (
    <>
      <Button loading={plan.isPending} onClick={() => plan.mutate()} {...button} />
      <NoPlan attempt={plan} />
    </>
  );
}
