import { ArchiveRestore } from "lucide-react";
import { PlanButton } from "./plan-button.tsx";
import { ROW_BUTTON } from "./row-table.tsx";

export function RestoreButton({ slug, id, address }: { slug: string; id: string; address: string }) {
  return (
    <PlanButton
      {...ROW_BUTTON}
      slug={slug}
      restores={id}
      aria-label={`Restore ${address}`}
      leftSection={<ArchiveRestore size={13} />}
    >
      Restore
    </PlanButton>
  );
}
