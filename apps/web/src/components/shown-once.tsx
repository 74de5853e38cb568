import { Button, Text } from "@mantine/core";
import { Download, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "./code-block.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Dialog, DialogButtons } from "./dialog.tsx";
import { Callout } from "./states.tsx";

interface ShownOnceProps {
  title: string;
  label: string;
  secret: string;
  /** Offers it as a download of this name. */
  file?: string;
  onClose(): void;
  /** What to do with it. */
  children: ReactNode;
}

/** A secret that the API gives only once. A stray click does not close it. */
export function ShownOnce({ title, label, secret, file, onClose, children }: ShownOnceProps) {
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Text>{children}</Text>
      <CodeBlock label={label}>{secret}</CodeBlock>
      <Callout tone="warning" icon={EyeOff}>
        {file ? "Download or copy" : "Copy"} it now. It is not shown again.
      </Callout>

      <DialogButtons cancel="Done" onClick={onClose}>
        <CopyButton data-autofocus variant={file ? "default" : undefined} text={secret} />
        {file && (
          <Button
            component="a"
            download={file}
            href={`data:application/octet-stream,${encodeURIComponent(secret)}`}
            leftSection={<Download size={14} />}
          >
            Download
          </Button>
        )}
      </DialogButtons>
    </Dialog>
  );
}
