import { Button, type ButtonProps, Group, Modal, type ModalProps, Stack } from "@mantine/core";
import { type PropsWithChildren, type ReactNode, useEffect, useState } from "react";

/** A modal that is open for as long as it is rendered, and then gives the focus back. */
export function Dialog({ children, ...props }: Omit<ModalProps, "opened">) {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
  return (
    <Modal opened size={500} {...props}>
      <Stack>{children}</Stack>
    </Modal>
  );
}

/** A dialog's last row: the way out, and then the ways on. */
export function DialogButtons({
  cancel = "Cancel",
  children,
  ...out
}: PropsWithChildren<{ cancel?: string; onClick(): void }>) {
  return (
    <Group justify="flex-end" gap={8}>
      <Button variant="default" {...out}>
        {cancel}
      </Button>
      {children}
    </Group>
  );
}

/** A button, and while it has been pressed the dialog that it opens. */
export function DialogButton({ dialog, ...button }: ButtonProps & { dialog(close: () => void): ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}
