import type { StoredMessage } from "@headgate/shared/contract";
import { approximateSize } from "@headgate/shared/values";
import { Button, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { EyeOff, Inbox, RotateCw } from "lucide-react";
import { CodeBlock, FoldedCode } from "../../components/code-block.tsx";
import { SearchBox } from "../../components/filters.tsx";
import { Panel } from "../../components/page.tsx";
import { ShowOlder } from "../../components/row-table.tsx";
import { Callout, EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { useResourcePath } from "./path.ts";
import styles from "./resources.module.css";

const TYPING_MS = 300;

export function Messages({ noun }: { noun: string }) {
  const path = useResourcePath();
  const operator = useCan("operator", path.slug);
  const named = path.kind !== "stream";
  const search = useSearch({ from: "/_app/tenants/$slug/resources/$kind/$name" }).q;
  const [q] = useDebouncedValue(search, TYPING_MS);
  // Each look is in the audit log, so none is taken unasked.
  const messages = useInfiniteQuery({
    queryKey: ["tenants", path.slug, "resource", path.kind, path.name, "messages", q],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/tenants/{slug}/resources/{kind}/{name}/messages", { params: { path, query: { cursor, q } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => ({ items: pages.flatMap(({ items }) => items), partial: pages[0]?.partial }),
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
      <Group>
        {named && <SearchBox label={`Search the ${noun}`} />}
        <Text c="dimmed" fz={13} flex={1} miw={200}>
          {named ? "By name" : "Newest first"}, as text. Reading them here consumes nothing.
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
        {({ items, partial }) => (
          <Stack gap={8}>
            {partial && (
              <Callout>It has over a million {noun}. Only the first million are listed and searched.</Callout>
            )}
            {items.map((message) => (
              <Message key={message.sequence} message={message} />
            ))}
            {items.length === 0 && !messages.hasNextPage && (
              <EmptyState icon={Inbox} title={q && named ? `No ${noun} match` : `No ${noun} stored`}>
                {q && named && "The search is for plain text, with no wildcards."}
              </EmptyState>
            )}
            <ShowOlder query={messages} label={named ? `Show more ${noun}` : undefined} />
          </Stack>
        )}
      </Loaded>
    </>
  );
}

function Message({ message }: { message: StoredMessage }) {
  const { sequence, subject, key, time, size, headers, body, truncated } = message;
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
        {truncated && <Hint>Only the start is shown.</Hint>}
      </Stack>
    </Panel>
  );
}
