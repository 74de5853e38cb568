import type { Plan } from "@headgate/shared/contract";
import { Stack } from "@mantine/core";
import { ChangeList } from "./change-list.tsx";
import { BlockerList, WarningList } from "./notices.tsx";
import { PlanVerdict } from "./plan-verdict.tsx";

/** A whole plan to read, with nothing to apply and no link that would leave an editor. */
export function PlanPreview({ plan }: { plan: Plan }) {
  return (
    <Stack gap="sm">
      <PlanVerdict plan={plan} compact />
      <BlockerList blockers={plan.blockers} />
      <WarningList warnings={plan.warnings} />
      <ChangeList changes={plan.changes} blocked={new Set(plan.blockers.map(({ address }) => address))} />
    </Stack>
  );
}
