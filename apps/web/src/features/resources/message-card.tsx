import type { StoredMessage } from "@headgate/shared/contract";
import { approximateSize, type BodyFormat, formatBody } from "@headgate/shared/values";
import { Group, SegmentedControl, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { CodeBlock, FoldedCode } from "../../components/code-block.tsx";
import { Panel } from "../../components/page.tsx";
import { Hint } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import styles from "./resources.module.css";

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "JSON" },
  { value: "bytes", label: "Bytes" },
];

export function FormatChoice({ value, onChange }: { value: BodyFormat; onChange(format: BodyFormat): void }) {
  return (
    <SegmentedControl
      size="xs"
      aria-label="Show bodies as"
      data={FORMATS}
      value={value}
      onChange={(format) => onChange(format as BodyFormat)}
    />
  );
}

interface MessageCardProps {
  message: StoredMessage;
  format: BodyFormat;
  /** Beside its heading. */
  actions?: ReactNode;
  /** The way to read a message that is cut. */
  more?: ReactNode;
}

export function MessageCard({ message, format, actions, more }: MessageCardProps) {
  const { sequence, subject, key, time, size, headers, truncated } = message;
  const { text, fault } = formatBody(message, format);
  return (
    <Panel role="article" padded>
      <Stack gap={8}>
        <div className={styles.entryHead}>
          <code className="muted">#{sequence}</code>
          <code>{key ?? subject}</code>
          <Group gap={10}>
            <span className="muted">
              {approximateSize(size)} · <Time at={time} />
            </span>
            {actions}
          </Group>
        </div>
        {headers && <FoldedCode title="Headers">{headers}</FoldedCode>}
        {text && <CodeBlock label={`Body of #${sequence}`}>{text}</CodeBlock>}
        {truncated ? (
          <Group gap={10}>
            <Hint>Only the start is shown.</Hint>
            {more}
          </Group>
        ) : (
          text && fault && <Hint>{fault}</Hint>
        )}
      </Stack>
    </Panel>
  );
}
