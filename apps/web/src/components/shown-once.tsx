import { Text } from "@mantine/core";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "./code-block.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Dialog, DialogButtons } from "./dialog.tsx";
import { Callout } from "./states.tsx";

interface ShownOnceProps {
  title: string;
  label: string;
  secret: string;
  onClose(): void;
  /** What to do with it. */
  children: ReactNode;
}

/** A secret that the API gives only once. A stray click does not close it. */
export function ShownOnce({ title, label, secret, onClose, children }: ShownOnceProps) {
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Text>{children}</Text>
      <CodeBlock label={label}>{secret}</CodeBlock>
      <Callout tone="warning" icon={EyeOff}>
        Copy it now. It is not shown again.
      </Callout>

      <DialogButtons cancel="Done" onClick={onClose}>
        <CopyButton data-autofocus text={secret} />
      </DialogButtons>
    </Dialog>
  );
}
