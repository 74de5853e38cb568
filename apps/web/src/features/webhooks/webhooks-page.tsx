import type { Webhook } from "@headgate/shared/contract";
import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Plus, Webhook as WebhookIcon } from "lucide-react";
import { useState } from "react";
import { OwnersOnly } from "../../components/owners-only.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { describeScope } from "../../components/tenant-scope.tsx";
import { allPages, api } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { describeEvents, lookOfWebhook } from "./summary.tsx";
import { SecretDialog, WebhookDialog } from "./webhook-dialogs.tsx";

const COLUMNS: Column<Webhook>[] = [
  {
    header: "Webhook",
    width: "3fr",
    cell: ({ name, url }) => (
      <>
        <Link to="/webhooks/$name" params={{ name }} className={rowLink}>
          {name}
        </Link>
        <code className="muted truncate">{url}</code>
      </>
    ),
  },
  { header: "Events", width: "2fr", cell: (webhook) => describeEvents(webhook, 2) },
  { header: "Tenants", width: "1fr", cell: ({ tenants }) => describeScope(tenants) },
  { header: "Status", width: "110px", cell: (webhook) => <Tag {...lookOfWebhook(webhook)} plain /> },
];

export function WebhooksPage() {
  const navigate = useNavigate();
  const owner = useCan("admin");
  const webhooks = useQuery({
    queryKey: ["webhooks"],
    enabled: owner,
    queryFn: () => allPages((cursor) => api.GET("/webhooks", { params: { query: { cursor } } })),
  });
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<Webhook>();
  const add = (
    <Button leftSection={<Plus size={15} />} onClick={() => setAdding(true)}>
      New webhook
    </Button>
  );
  return (
    <Page>
      <PageHeader
        title="Webhooks"
        description="Signed requests to your own services about runs, approvals, drift and rollouts."
        actions={Boolean(webhooks.data?.length) && add}
      />
      <OwnersOnly>
        <LoadedTable query={webhooks} label="Webhooks" columns={COLUMNS} keyOf={({ name }) => name}>
          <EmptyState icon={WebhookIcon} title="No webhooks yet" actions={add}>
            Hear of a failed run or of drift without watching the console. A delivery that fails is tried again.
          </EmptyState>
        </LoadedTable>
      </OwnersOnly>
      {adding && !added && <WebhookDialog onSaved={setAdded} onClose={() => setAdding(false)} />}
      {added && (
        <SecretDialog
          webhook={added}
          onClose={() => navigate({ to: "/webhooks/$name", params: { name: added.name } })}
        />
      )}
    </Page>
  );
}
