import type { Run, RunEvents, RunHead, StepStatus } from "@headgate/shared/contract";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { API_ROOT, api, unwrap } from "../../lib/api.ts";
import { formatMilliseconds } from "../../lib/duration.ts";
import { invalidateTenant } from "../../lib/queries.ts";

/** Steps can end by the thousand each second, so they reach the page in batches. */
const BATCH_MS = 80;

export function isOpen(status: StepStatus): boolean {
  return status === "pending" || status === "queued" || status === "running" || status === "waiting";
}

const isUnsettled = ({ steps }: Run) => steps.some(({ status }) => status === "unknown");

export function durationOf({ startedAt, endedAt }: RunHead): string | undefined {
  if (!startedAt || !endedAt) return undefined;
  return formatMilliseconds(Date.parse(endedAt) - Date.parse(startedAt));
}

/** A run, kept current by its events until it ends. */
export function useLiveRun(id: string) {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: ["runs", id],
    queryFn: (): Promise<Run> => unwrap(api.GET("/runs/{id}", { params: { path: { id } } })),
    // Also shows that Headgate has stopped answering, and gets past a proxy that holds events back.
    refetchInterval: ({ state }) => state.data && (isOpen(state.data.status) || isUnsettled(state.data)) && 5000,
  });
  const live = query.data !== undefined && isOpen(query.data.status);
  const { tenant, status } = query.data ?? {};

  useEffect(() => {
    if (!live) return;
    const events = new EventSource(`${API_ROOT}/runs/${encodeURIComponent(id)}/events`);
    const batch = new Map<number, RunEvents["step"]>();
    events.addEventListener("run", ({ data }) => {
      batch.clear();
      void client.cancelQueries({ queryKey: ["runs", id] }, { revert: false });
      client.setQueryData<Run>(["runs", id], JSON.parse(data));
    });
    events.addEventListener("step", ({ data }) => {
      const step: RunEvents["step"] = JSON.parse(data);
      batch.set(step.index, step);
    });
    const timer = setInterval(() => {
      if (batch.size === 0) return;
      client.setQueryData<Run>(
        ["runs", id],
        (run) => run && { ...run, steps: run.steps.map((step, index) => batch.get(index) ?? step) },
      );
      batch.clear();
    }, BATCH_MS);
    return () => {
      events.close();
      clearInterval(timer);
    };
  }, [client, id, live]);

  useEffect(() => {
    if (tenant && status) void invalidateTenant(client, tenant);
  }, [client, tenant, status]);

  return query;
}
