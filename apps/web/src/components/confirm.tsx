import { Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Dialog } from "./dialog.tsx";
import { ProblemAlert } from "./states.tsx";

interface ConfirmProps {
  title: string;
  /** The ways to go ahead. */
  actions: ReactNode;
  cancel?: string;
  error?: unknown;
  onClose(): void;
  children: ReactNode;
}

export function Confirm({ title, actions, cancel = "Cancel", error, onClose, children }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Text>{children}</Text>
      <ProblemAlert error={error} />
      <Group justify="flex-end" gap={8}>
        <Button variant="default" data-autofocus onClick={onClose}>
          {cancel}
        </Button>
        {actions}
      </Group>
    </Dialog>
  );
}
