import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Confirm } from "./confirm.tsx";

interface ConfirmActionProps {
  title: string;
  /** The button's label. */
  confirm: string;
  cancel?: string;
  act(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Asks before one step that cannot be taken back, and closes once it is done. */
export function ConfirmAction({ confirm, act, ...dialog }: ConfirmActionProps) {
  const { mutate, isPending, error } = useMutation({ mutationFn: act });
  const button = (
    <Button color="red" loading={isPending} onClick={() => mutate(undefined, { onSuccess: dialog.onClose })}>
      {confirm}
    </Button>
  );
  // Once the request is sent, the way out no longer takes it back.
  return <Confirm {...dialog} cancel={isPending ? "Close" : dialog.cancel} error={error} actions={button} />;
}
