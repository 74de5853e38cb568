import { ActionIcon } from "@mantine/core";
import { Trash2 } from "lucide-react";

export function DeleteButton({ name, onClick }: { name: string; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" aria-label={`Delete ${name}`} onClick={onClick}>
      <Trash2 size={15} className="muted" />
    </ActionIcon>
  );
}
