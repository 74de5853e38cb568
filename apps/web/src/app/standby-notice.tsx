import { Alert, Button, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { PauseCircle } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { api, unwrap } from "../lib/api.ts";
import { useCan } from "../lib/session.ts";

const ConfirmAction = lazy(async () => ({ default: (await import("../components/confirm-action.tsx")).ConfirmAction }));

export function StandbyNotice() {
  const owner = useCan("admin");
  const [asking, setAsking] = useState(false);
  const { data, refetch } = useQuery({
    queryKey: ["installation"],
    queryFn: () => unwrap(api.GET("/installation")),
    refetchInterval: ({ state }) => (state.data?.standbySince ? 15_000 : false),
  });
  if (!data?.standbySince) return null;
  return (
    <Alert
      color="yellow"
      radius={0}
      px="calc(max(0px, (100% - var(--hg-width)) / 2) + var(--hg-gutter))"
      icon={<PauseCircle size={18} />}
      title="This Headgate is a copy on standby"
    >
      <Group justify="space-between" gap="xs">
        It can be read, edited and planned with. It changes nothing in NATS or among the snapshots until an admin lets
        it take over.
        {owner && (
          <Button variant="default" size="xs" onClick={() => setAsking(true)}>
            Take over…
          </Button>
        )}
      </Group>
      <Suspense>
        {asking && (
          <ConfirmAction
            title="Has the original stopped for good?"
            confirm="Take over"
            act={() => unwrap(api.POST("/installation/take-over")).then(() => refetch())}
            onClose={() => setAsking(false)}
          >
            Runs, rollouts, automatic repairs and webhooks go on from where the copy was made, and expired snapshots are
            removed. Beside the original, each would undo the other's changes.
          </ConfirmAction>
        )}
      </Suspense>
    </Alert>
  );
}
