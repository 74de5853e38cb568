import { Button, Group, Text } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "./code-block.tsx";
import { Dialog } from "./dialog.tsx";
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
  const { copy, copied, error } = useClipboard();
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Text>{children}</Text>
      <CodeBlock label={label}>{secret}</CodeBlock>
      <Callout tone="warning" icon={EyeOff}>
        Copy it now. It is not shown again.
      </Callout>
      {error && (
        <Text c="red" size="xs" role="alert">
          The browser does not allow copying here. Select the text instead.
        </Text>
      )}
      <Group justify="flex-end" gap={8}>
        <Button variant="default" onClick={onClose}>
          Done
        </Button>
        <Button
          data-autofocus
          leftSection={copied ? <Check size={14} /> : <Copy size={14} />}
          onClick={() => copy(secret)}
        >
          {copied ? "Copied" : "Copy"}
        </Button>
      </Group>
    </Dialog>
  );
}
