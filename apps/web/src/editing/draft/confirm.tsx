import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { ProblemAlert } from "../../components/states.tsx";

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
    <Modal opened title={title} onClose={onClose} size={500}>
      <Stack>
        <Text>{children}</Text>
        <ProblemAlert error={error} />
        <Group justify="flex-end" gap={8}>
          <Button variant="default" data-autofocus onClick={onClose}>
            {cancel}
          </Button>
          {actions}
        </Group>
      </Stack>
    </Modal>
  );
}
