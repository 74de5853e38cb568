import type { ResourceDetail, StoredMessage } from "@headgate/shared/contract";
import type { BodyFormat } from "@headgate/shared/values";
import { Button, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { EyeOff, Inbox, RotateCw } from "lucide-react";
import { useState } from "react";
import { SearchBox } from "../../components/filters.tsx";
import { OpenPlanButton } from "../../components/plan-button.tsx";
import { ROW_BUTTON, ShowOlder } from "../../components/row-table.tsx";
import { Callout, EmptyState, Hint, Loaded, ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { FormatChoice, MessageCard } from "./message-card.tsx";
import { MessageFilters, useMessageQuery } from "./message-filters.tsx";
import { useResourcePath } from "./path.ts";
import { planAction } from "./plan-action.ts";

const TYPING_MS = 300;

export function Messages({ resource, noun }: { resource: ResourceDetail; noun: string }) {
  const path = useResourcePath();
  const operator = useCan("operator", path.slug);
  const [format, setFormat] = useState<BodyFormat>("text");
  const filters = useMessageQuery();
  const [q] = useDebouncedValue(useSearch({ from: "/_app/tenants/$slug/resources/$kind/$name" }).q, TYPING_MS);
  const isFiltered = Object.values(filters).some(Boolean);
  const named = path.kind !== "stream" && !isFiltered;
  const oldestFirst = Boolean(filters.seq || filters.time || filters.order === "oldest");
  // Each look is in the audit log, so none is taken unasked.
  const messages = useInfiniteQuery({
    queryKey: ["tenants", path.slug, "resource", path.kind, path.name, "messages", filters, q],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(
        api.GET("/tenants/{slug}/resources/{kind}/{name}/messages", {
          params: { path, query: { ...filters, cursor, q } },
        }),
      ),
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
  const more = q && !named ? "Search further" : named || oldestFirst ? `Show more ${noun}` : undefined;
  return (
    <>
      <MessageFilters isBucket={path.kind !== "stream"} />
      <Group gap={8}>
        <SearchBox label={`Search the ${noun}`} />
        <Text c="dimmed" fz={13} flex={1} miw={200}>
          {named ? "By name" : oldestFirst ? "Oldest first" : "Newest first"}. Reading them here consumes nothing.
        </Text>
        <FormatChoice value={format} onChange={setFormat} />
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
              <Message key={message.sequence} resource={resource} message={message} format={format} />
            ))}
            {items.length === 0 && messages.hasNextPage && <Hint>None so far.</Hint>}
            {items.length === 0 && !messages.hasNextPage && (
              <EmptyState icon={Inbox} title={q || isFiltered ? `No ${noun} match` : `No ${noun} stored`}>
                {q && "The search is for plain text, with no wildcards."}
              </EmptyState>
            )}
            <ShowOlder query={messages} label={more} />
          </Stack>
        )}
      </Loaded>
    </>
  );
}

function Message({
  resource,
  message,
  format,
}: {
  resource: ResourceDetail;
  message: StoredMessage;
  format: BodyFormat;
}) {
  const path = useResourcePath();
  const { sequence: seq, key } = message;
  const whole = useMutation({
    mutationFn: () =>
      unwrap(api.GET("/tenants/{slug}/resources/{kind}/{name}/messages/{seq}", { params: { path: { ...path, seq } } })),
  });
  const { address, liveConfig, kind } = resource;
  const deletable = kind === "stream" && !liveConfig?.deny_delete && !liveConfig?.sealed;
  const remove = (
    <OpenPlanButton
      {...ROW_BUTTON}
      aria-label={`Delete #${seq}`}
      store={() => planAction(path.slug, resource, { type: "delete-message", address, seq })}
    >
      Delete…
    </OpenPlanButton>
  );
  const more = (
    <>
      <Button {...ROW_BUTTON} loading={whole.isPending} onClick={() => whole.mutate()}>
        Show all
      </Button>
      <ProblemAlert error={whole.error} />
    </>
  );
  return (
    <MessageCard
      message={whole.data ? { ...whole.data, key } : message}
      format={format}
      actions={deletable && remove}
      more={more}
    />
  );
}
