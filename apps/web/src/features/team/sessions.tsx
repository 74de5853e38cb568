import type { Schemas } from "@headgate/client";
import { Button, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { FilterBar, NoMatch, SearchBox } from "../../components/filters.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, ROW_BUTTON, RowTable } from "../../components/row-table.tsx";
import { Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Time } from "../../components/time.tsx";
import { allPages, api, unwrap } from "../../lib/api.ts";
import { matcher } from "../../lib/search.ts";

type Session = Schemas["Session"];

// Each claims to be those after it too, so the first match is the true one.
const BROWSERS = { Edge: /Edg\w*\//, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = { Android: /Android/, iOS: /iPhone|iPad/, macOS: /Mac OS/, Windows: /Windows/, Linux: /Linux/ };

function describeDevice(userAgent: string): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return browser && system ? `${browser} on ${system}` : userAgent || "Unknown";
}

/** Those that the reader may see: their own, or for an admin everyone's. */
export function useSessions(userId?: string) {
  return useQuery({
    queryKey: ["team", "sessions", userId],
    staleTime: 0,
    queryFn: () => allPages((cursor) => api.GET("/sessions", { params: { query: { cursor, userId, limit: 1000 } } })),
  });
}

export function SessionTable({ sessions, named }: { sessions: Session[]; named?: boolean }) {
  const client = useQueryClient();
  const end = useMutation({
    mutationFn: (id: string) => unwrap(api.DELETE("/sessions/{id}", { params: { path: { id } } })),
    onSettled: () => client.invalidateQueries({ queryKey: ["team", "sessions"] }),
  });
  const columns: Column<Session>[] = [
    {
      header: "Session",
      width: "3fr",
      cell: ({ name, userAgent, current }) => (
        <>
          {named && (
            <Text span inherit fw={550}>
              {name}
            </Text>
          )}
          <span className={named ? "muted truncate" : "truncate"} title={userAgent}>
            {describeDevice(userAgent)}
          </span>
          {current && <Tag tone="info">This one</Tag>}
        </>
      ),
    },
    { header: "Address", width: "1.2fr", cell: ({ address }) => <code className="muted">{address}</code> },
    {
      header: "Last use",
      width: "160px",
      cell: ({ lastUsedAt, createdAt }) => (
        <span className="muted" title={`Began ${new Date(createdAt).toLocaleString()}`}>
          Used <Time at={lastUsedAt} />
        </span>
      ),
    },
    {
      header: "Actions",
      width: "56px",
      actions: true,
      cell: ({ id, name, current }) =>
        !current && (
          <Button
            {...ROW_BUTTON}
            aria-label={`End this session of ${name}`}
            loading={end.isPending && end.variables === id}
            onClick={() => end.mutate(id)}
          >
            End
          </Button>
        ),
    },
  ];
  return (
    <>
      <ProblemAlert error={end.error} />
      <RowTable label="Sessions" columns={columns} items={sessions} keyOf={({ id }) => id} />
    </>
  );
}

export function SessionsPage() {
  const { q } = useSearch({ from: "/_app/team/sessions" });
  const matches = matcher(q);
  return (
    <Section title="Sessions" description="Every browser that is signed in. Ending a session signs it out at once.">
      <FilterBar>
        <SearchBox label="Search sessions" />
      </FilterBar>
      <Loaded query={useSessions()}>
        {(sessions) => {
          const shown = sessions.filter(({ name, address }) => matches(name, address));
          if (shown.length > 0) return <SessionTable sessions={shown} named />;
          return <NoMatch noun="session" />;
        }}
      </Loaded>
    </Section>
  );
}
