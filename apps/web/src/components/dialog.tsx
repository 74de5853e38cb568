import { Modal, type ModalProps, Stack } from "@mantine/core";
import { useEffect, useState } from "react";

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
