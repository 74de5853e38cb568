import type { HistoryEntry } from "@headgate/shared/contract";
import { Stack, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { History as HistoryIcon } from "lucide-react";
import { ActionBadge, StatusBadge } from "../../components/badges.tsx";
import { FieldDiff } from "../../components/field-diff.tsx";
import { Panel } from "../../components/page.tsx";
import { ShowOlder } from "../../components/row-table.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import type { PageCall } from "../../lib/api.ts";
import { api } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { useResourcePath } from "./path.ts";
import styles from "./resources.module.css";

export function History() {
  const path = useResourcePath();
  const history = usePaged(
    ["tenants", path.slug, "resource", path.kind, path.name, "history"],
    (cursor) =>
      api.GET("/tenants/{slug}/resources/{kind}/{name}/history", {
        params: { path, query: { cursor } },
      }) as PageCall<HistoryEntry>,
  );
  return (
    <Loaded query={history}>
      {(items) =>
        items.length === 0 ? (
          <EmptyState icon={HistoryIcon} title="No history yet">
            No run has changed this resource.
          </EmptyState>
        ) : (
          <Stack gap={8}>
            {items.map(({ run, step, fields }) => (
              <Panel key={`${run.id} ${step.action}`} role="article" padded>
                <Stack gap={8}>
                  <div className={styles.entryHead}>
                    <ActionBadge action={step.action} />
                    <Link to="/runs/$id" params={{ id: run.id }} className="quiet">
                      Run <code>{shortId(run.id)}</code>
                    </Link>
                    <span className="muted">
                      by {run.author} <Time at={run.createdAt} />
                      {run.ref && ` · ${run.ref}`}
                    </span>
                    <StatusBadge status={step.status} plain />
                  </div>
                  {step.error && (
                    <Text c="red" fz={13}>
                      {step.error.detail}
                    </Text>
                  )}
                  <FieldDiff address={step.address} fields={fields} />
                </Stack>
              </Panel>
            ))}
            <ShowOlder query={history} />
          </Stack>
        )
      }
    </Loaded>
  );
}
