import { Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { FormDialog, fieldError } from "../../components/form-dialog.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { BRIEFLY, useOpenStored } from "../../lib/open-plan.ts";
import { createPlan } from "../../lib/queries.ts";

/** Plans one tenant's recovery, or without `slug` the fleet's. */
export function RecoverDialog({ slug, onClose }: { slug?: string; onClose(): void }) {
  const [time, setTime] = useInputState("");
  const plan = useOpenStored(() => {
    const body = { mode: "recover" as const, at: time ? new Date(time).toISOString() : undefined };
    return slug ? createPlan(slug, body) : unwrap(api.POST("/fleet/plans", { params: BRIEFLY, body }));
  });
  return (
    <FormDialog
      title={`Recover ${slug ?? "the fleet"}`}
      submit="Make the plan"
      mutation={plan}
      fields={["at"]}
      onClose={onClose}
    >
      <Text c="dimmed">
        Whatever is managed and absent comes back from its newest snapshot, and what is present is left alone. Point the
        connections at the new servers first. Nothing changes until the plan is applied.
      </Text>
      <TextInput
        data-autofocus
        type="datetime-local"
        label="Only snapshots from before"
        description="In your own time zone. Leave it empty for the newest."
        value={time}
        onChange={setTime}
        error={fieldError(plan.error, "at")}
      />
    </FormDialog>
  );
}
