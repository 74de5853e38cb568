import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Dialog, DialogButtons } from "./dialog.tsx";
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

export function Confirm({ title, actions, cancel, error, onClose, children }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Text>{children}</Text>
      <ProblemAlert error={error} />
      <DialogButtons cancel={cancel} data-autofocus onClick={onClose}>
        {actions}
      </DialogButtons>
    </Dialog>
  );
}
