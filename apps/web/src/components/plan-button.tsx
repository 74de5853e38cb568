import type { PlanRequest } from "@headgate/shared/contract";
import { Button, type ButtonProps, Modal } from "@mantine/core";
import { useOpenPlan } from "../lib/queries.ts";
import { useCan } from "../lib/session.ts";
import { ProblemAlert } from "./states.tsx";

/** Makes a plan and opens it. Hidden from those who may not plan. */
export function PlanButton({ slug, request = {}, ...button }: ButtonProps & { slug: string; request?: PlanRequest }) {
  const plan = useOpenPlan(slug);
  if (!useCan("planner", slug)) return null;
  return (
    <>
      <Button loading={plan.isPending} onClick={() => plan.mutate(request)} {...button} />
      {plan.error && (
        <Modal opened onClose={plan.reset} title="No plan was made">
          <ProblemAlert error={plan.error} />
        </Modal>
      )}
    </>
  );
}
