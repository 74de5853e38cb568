import { formatSize, MAX_BODY_BYTES } from "@headgate/shared";
import { decodeText } from "@headgate/shared/bytes";
import { Button, FileButton, Input } from "@mantine/core";
import { Upload } from "lucide-react";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import styles from "./form/form.module.css";

export interface TextFile {
  name: string;
  text: string;
}

interface FileDropProps {
  /** What is wanted, such as "a .creds file". */
  what: string;
  multiple?: boolean;
  onFiles(files: TextFile[]): void;
  children?: ReactNode;
}

async function readText(file: File): Promise<TextFile> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("That could not be read. Choose a file, not a folder.");
  });
  const decoded = decodeText(new Uint8Array(bytes));
  if (!decoded.ok) throw new Error(`${file.name}, line ${decoded.line}: ${decoded.detail}`);
  return { name: file.name, text: decoded.text };
}

/** Reads text files that are chosen, or dropped on it or on its children. */
export function FileDrop({ what, multiple, onFiles, children }: FileDropProps) {
  const [over, setOver] = useState(false);
  const [error, setError] = useState<string>();
  const reset = useRef<() => void>(null);

  async function read(files: File[]) {
    const large = files.find(({ size }) => size > MAX_BODY_BYTES);
    setError(large && `${large.name} is larger than the limit of ${formatSize(MAX_BODY_BYTES)}.`);
    if (large || files.length === 0) return;
    const texts = await Promise.all(files.map(readText)).catch((error: Error) => setError(error.message));
    reset.current?.();
    if (texts) onFiles(texts);
  }
  function drag(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void read([...event.dataTransfer.files].slice(0, multiple ? undefined : 1));
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same for the keyboard
    <div className={styles.drop} data-over={over || undefined} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      {children}
      <FileButton
        resetRef={reset}
        multiple={multiple}
        inputProps={{ "aria-label": what }}
        onChange={(chosen) => read([chosen ?? []].flat())}
      >
        {(button) => (
          <Button {...button} variant="default" size="xs" className={styles.add} leftSection={<Upload size={13} />}>
            Choose or drop {what}
          </Button>
        )}
      </FileButton>
      {error && <Input.Error role="alert">{error}</Input.Error>}
    </div>
  );
}
