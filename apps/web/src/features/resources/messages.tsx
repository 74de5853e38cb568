import type { StoredMessage } from "@headgate/shared/contract";
import { approximateSize } from "@headgate/shared/values";
import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { EyeOff, Inbox, RotateCw } from "lucide-react";
import { CodeBlock, FoldedCode } from "../../components/code-block.tsx";
import { Panel } from "../../components/page.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { useResourcePath } from "./path.ts";
import styles from "./resources.module.css";

export function Messages({ noun }: { noun: string }) {
  const path = useResourcePath();
  const operator = useCan("operator", path.slug);
  const messages = useQuery({
    queryKey: ["tenants", path.slug, "resource", path.kind, path.name, "messages"],
    queryFn: () => unwrap(api.GET("/tenants/{slug}/resources/{kind}/{name}/messages", { params: { path } })),
    enabled: operator,
    refetchOnWindowFocus: false,
  });
  if (!operator) {
    return (
      <EmptyState icon={EyeOff} title={`Reading ${noun} takes the operator role`}>
        They may hold the tenant's own data.
      </EmptyState>
    );
  }
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Text c="dimmed" fz={13}>
          The latest {noun}, as text. Reading them here consumes nothing.
        </Text>
        <Button
          size="xs"
          flex="none"
          variant="default"
          leftSection={<RotateCw size={13} />}
          loading={messages.isFetching}
          onClick={() => messages.refetch()}
        >
          Refresh
        </Button>
      </Group>
      <Loaded query={messages}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Inbox} title={`No ${noun} stored`} />
          ) : (
            <Stack gap={8}>
              {items.map((message) => (
                <Message key={message.sequence} message={message} />
              ))}
            </Stack>
          )
        }
      </Loaded>
    </>
  );
}

function Message({
  message: { sequence, subject, key, time, size, headers, body, truncated },
}: {
  message: StoredMessage;
}) {
  return (
    <Panel role="article" padded>
      <Stack gap={8}>
        <div className={styles.entryHead}>
          <code className="muted">#{sequence}</code>
          <code>{key ?? subject}</code>
          <span className="muted">
            {approximateSize(size)} · <Time at={time} />
          </span>
        </div>
        {headers && <FoldedCode title="Headers">{headers}</FoldedCode>}
        {body && <CodeBlock label={`Body of #${sequence}`}>{body}</CodeBlock>}
        {truncated && (
          <Text c="dimmed" size="xs">
            Only the start is shown.
          </Text>
        )}
      </Stack>
    </Panel>
  );
}
