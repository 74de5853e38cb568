import { ArchiveRestore } from "lucide-react";
import { PlanButton } from "./plan-button.tsx";

export function RestoreButton({ slug, id, address }: { slug: string; id: string; address: string }) {
  return (
    <PlanButton
      slug={slug}
      restores={id}
      variant="default"
      size="compact-sm"
      fz="xs"
      aria-label={`Restore ${address}`}
      leftSection={<ArchiveRestore size={13} />}
    >
      Restore
    </PlanButton>
  );
}
