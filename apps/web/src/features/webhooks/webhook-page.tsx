import type { Webhook } from "@headgate/shared/contract";
import { Button, Stack } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate, useParams } from "@tanstack/react-router";
import { CirclePause, CirclePlay, KeyRound, Pencil, Send, Trash2 } from "lucide-react";
import { useState } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { Facts } from "../../components/facts.tsx";
import { OwnersOnly } from "../../components/owners-only.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { Callout, Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { describeScope } from "../../components/tenant-scope.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { Deliveries, Outcome } from "./deliveries.tsx";
import { describeEvents, lookOfWebhook } from "./summary.tsx";
import { SecretDialog, WebhookDialog } from "./webhook-dialogs.tsx";

const CRUMBS = [{ label: "Webhooks", to: "/webhooks" }] as const;

export function WebhookPage() {
  const { name } = useParams({ from: "/_app/webhooks/$name" });
  const webhook = useQuery({
    queryKey: ["webhooks", name],
    enabled: useCan("admin"),
    queryFn: () => unwrap(api.GET("/webhooks/{name}", { params: { path: { name } } })),
  });
  return (
    <Page>
      {!webhook.data && <PageHeader title={name} crumbs={CRUMBS} />}
      <OwnersOnly>
        <Loaded query={webhook}>{(webhook) => <WebhookView key={name} webhook={webhook} />}</Loaded>
      </OwnersOnly>
    </Page>
  );
}

function WebhookView({ webhook }: { webhook: Webhook }) {
  const { name, enabled } = webhook;
  const params = { path: { name } };
  const client = useQueryClient();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"edit" | "renew" | "delete">();
  const [renewed, setRenewed] = useState<Webhook>();
  const close = () => setDialog(undefined);
  const refresh = () => client.invalidateQueries({ queryKey: ["webhooks"] });
  const ping = useMutation({
    mutationFn: () => unwrap(api.POST("/webhooks/{name}/ping", { params })),
    onSuccess: refresh,
  });
  const toggle = useMutation({
    mutationFn: () => unwrap(api.PATCH("/webhooks/{name}", { params, body: { enabled: !enabled } })),
    onSuccess: refresh,
  });
  const renew = () => unwrap(api.POST("/webhooks/{name}/secret", { params })).then(setRenewed);
  async function remove() {
    await unwrap(api.DELETE("/webhooks/{name}", { params }));
    client.removeQueries({ queryKey: ["webhooks"] });
    await navigate({ to: "/webhooks" });
  }

  return (
    <>
      <PageHeader
        crumbs={CRUMBS}
        title={name}
        badges={<Tag {...lookOfWebhook(webhook)} />}
        description={<code>{webhook.url}</code>}
        actions={
          <>
            <Button leftSection={<Send size={15} />} loading={ping.isPending} onClick={() => ping.mutate()}>
              Send a test
            </Button>
            <RowMenu
              large
              name={name}
              actions={[
                { label: "Edit…", icon: Pencil, run: () => setDialog("edit") },
                {
                  label: enabled ? "Disable" : "Enable",
                  icon: enabled ? CirclePause : CirclePlay,
                  run: () => toggle.mutate(),
                },
                { label: "Renew the secret…", icon: KeyRound, run: () => setDialog("renew") },
                { label: "Delete…", icon: Trash2, danger: true, run: () => setDialog("delete") },
              ]}
            />
          </>
        }
      />
      <Stack gap="sm">
        <ProblemAlert error={ping.error ?? toggle.error} />
        {ping.data && <Outcome delivery={ping.data} noun="The test" />}
        {enabled && webhook.failure && !ping.data && (
          <Callout tone="danger" title="The latest attempt failed">
            {webhook.failure}
          </Callout>
        )}
        {!enabled && (
          <Callout tone="neutral">While it is disabled, events are dropped. They are not sent later.</Callout>
        )}
        <Facts
          facts={{
            Events: describeEvents(webhook, Infinity),
            Tenants: describeScope(webhook.tenants),
            Changed: <Time at={webhook.updatedAt} />,
          }}
        />
      </Stack>
      <Deliveries name={name} />
      {dialog === "edit" && <WebhookDialog webhook={webhook} onSaved={close} onClose={close} />}
      {dialog === "renew" && (
        <ConfirmAction title="Renew the secret?" confirm="Renew secret" act={renew} onClose={close}>
          Every request from now on is signed with the new one, so the receiver refuses them until it has it too.
        </ConfirmAction>
      )}
      {renewed && !dialog && <SecretDialog webhook={renewed} onClose={() => setRenewed(undefined)} />}
      {dialog === "delete" && (
        <ConfirmAction title={`Delete ${name}?`} confirm="Delete webhook" act={remove} onClose={close}>
          Its deliveries go too, with those that are still to be tried again.
        </ConfirmAction>
      )}
    </>
  );
}
