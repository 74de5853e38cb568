import type { FleetPlan } from "@headgate/shared/contract";
import { Button, type ButtonProps, Text, TextInput } from "@mantine/core";
import { RotateCw } from "lucide-react";
import { useState } from "react";
import { DialogButton } from "../../components/dialog.tsx";
import { UNCORRECTED } from "../../components/form.tsx";
import { FormDialog, fieldError } from "../../components/form-dialog.tsx";
import { NoPlan } from "../../components/no-plan.tsx";
import { LaterEdits, usePlanFleetAgain } from "../../components/plan-again.tsx";
import { useOpenFleetPlan } from "../../lib/open-plan.ts";
import { useSession } from "../../lib/session.ts";

/** A planner for only some tenants may plan the fleet too, and gets those. */
export function useMayPlan(): boolean {
  return (useSession()?.role ?? "viewer") !== "viewer";
}

/** Asks which tenants to plan. With `from`, it plans that one's request again for them. */
export function PlanFleetButton({ from, ...button }: ButtonProps & { from?: FleetPlan }) {
  if (!useMayPlan()) return null;
  return <DialogButton {...button} dialog={(close) => <PlanFleetDialog from={from} onClose={close} />} />;
}

function PlanFleetDialog({ from, onClose }: { from?: FleetPlan; onClose(): void }) {
  const [where, setWhere] = useState(from?.where ?? "");
  const [fresh, again] = [useOpenFleetPlan(), usePlanFleetAgain(from?.id ?? "")];
  const plan = from ? again : fresh;
  const mutate = () =>
    from ? again.start({ where: where.trim() || null }) : fresh.mutate({ where: where.trim() || undefined });
  return (
    <FormDialog
      title="Plan the fleet"
      submit="Make the plan"
      mutation={{ ...plan, mutate }}
      fields={["where"]}
      onClose={onClose}
    >
      <Text c="dimmed">
        {from?.draft
          ? "The new plan has the same draft. The tenants that it leaves out keep the saved documents."
          : from?.mode
            ? "The new plan recovers only these tenants."
            : "Each tenant's saved definitions are compared with its server. Nothing changes until the plan is applied."}
      </Text>
      <TextInput
        data-autofocus
        label="Only tenants where"
        description="An expression over tenant and vars. Leave it empty for all."
        placeholder='vars.tier == "pro"'
        classNames={{ input: "mono" }}
        {...UNCORRECTED}
        value={where}
        onChange={({ currentTarget }) => setWhere(currentTarget.value)}
        error={fieldError(plan.error, "where")}
      />
      <LaterEdits error={again.error} />
    </FormDialog>
  );
}

/** The same draft and condition, from today's state. Tenants that have moved already plan as empty. */
export function PlanAgain({ plan, ...button }: ButtonProps & { plan: FleetPlan }) {
  const again = usePlanFleetAgain(plan.id);
  // Only its pipeline has a folder's files.
  if (!useMayPlan() || plan.documents) return null;
  return (
    <>
      <Button
        leftSection={<RotateCw size={14} />}
        loading={again.isPending}
        onClick={() => again.start({})}
        {...button}
      >
        Plan again
      </Button>
      <NoPlan attempt={again}>
        <LaterEdits error={again.error} />
      </NoPlan>
    </>
  );
}
