import { Button, type ButtonProps, Text } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";

export function CopyButton({ text, ...button }: ButtonProps & { text: string }) {
  const { copy, copied, error } = useClipboard();
  if (error)
    return (
      <Text c="red" size="xs" role="alert">
        The browser does not allow copying here. Select the text instead.
      </Text>
    );
  return (
    <Button leftSection={copied ? <Check size={14} /> : <Copy size={14} />} onClick={() => copy(text)} {...button}>
      {copied ? "Copied" : "Copy"}
    </Button>
  );
}
