import type { Webhook, WebhookEvent } from "@headgate/shared/contract";
import { Checkbox, SimpleGrid, Stack } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { UNCORRECTED } from "../../components/form.tsx";
import { DialogInput, FormDialog, fieldError } from "../../components/form-dialog.tsx";
import { AllOrSome } from "../../components/radios.tsx";
import { ShownOnce } from "../../components/shown-once.tsx";
import { TenantScope } from "../../components/tenant-scope.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";

const EVENTS: Record<WebhookEvent, string> = {
  "run.succeeded": "A run succeeded",
  "run.failed": "A run failed",
  "run.stale": "A run was out of date",
  "run.cancelled": "A run was cancelled",
  "run.waiting": "A run has to wait",
  "approval.requested": "A plan needs approval",
  "approval.given": "A plan was approved",
  "drift.found": "Drift was found",
  "drift.cleared": "Drift has cleared",
  "health.raised": "Trouble has started",
  "health.cleared": "Trouble has ended",
  "rollout.succeeded": "A rollout succeeded",
  "rollout.failed": "A rollout failed",
  "rollout.partial": "A rollout was partial",
  "rollout.halted": "A rollout was halted",
  "rollout.cancelled": "A rollout was cancelled",
};

interface WebhookDialogProps {
  /** Left out for a new one. */
  webhook?: Webhook;
  onSaved(saved: Webhook): void;
  onClose(): void;
}

export function WebhookDialog({ webhook, onSaved, onClose }: WebhookDialogProps) {
  const client = useQueryClient();
  const [name, setName] = useInputState(webhook?.name ?? "");
  const [url, setUrl] = useInputState(webhook?.url ?? "");
  const [events, setEvents] = useState(webhook?.events ?? null);
  const [tenants, setTenants] = useState(webhook?.tenants ?? null);
  const save = useMutation({
    mutationFn: () =>
      unwrap(
        api.PUT("/webhooks/{name}", {
          params: { path: { name: name.trim() } },
          headers: webhook ? {} : { "if-none-match": "*" },
          body: { url: url.trim(), events, tenants, enabled: webhook?.enabled },
        }),
      ),
    onSuccess(saved) {
      void client.invalidateQueries({ queryKey: ["webhooks"] });
      onSaved(saved);
    },
  });
  const taken = problemOf(save.error).status === 412 && "A webhook has this name already.";
  return (
    <FormDialog
      title={webhook ? `Edit ${webhook.name}` : "New webhook"}
      submit={webhook ? "Save" : "Add webhook"}
      mutation={{ ...save, error: taken ? null : save.error }}
      fields={["name", "url", "events", "tenants"]}
      onClose={onClose}
    >
      {!webhook && (
        <DialogInput
          member="name"
          {...UNCORRECTED}
          label="Name"
          placeholder="on-call"
          value={name}
          onChange={setName}
          error={taken}
        />
      )}
      <DialogInput
        member="url"
        {...UNCORRECTED}
        label="URL"
        inputMode="url"
        placeholder="https://hooks.example.com/headgate"
        value={url}
        onChange={setUrl}
      />
      <Stack gap={10}>
        <AllOrSome label="Events" all="All events" some="Chosen events" value={events} onChange={setEvents} />
        {events && (
          <Checkbox.Group
            aria-label="Chosen events"
            value={events}
            onChange={(chosen) => setEvents(chosen as WebhookEvent[])}
            error={fieldError(save.error, "events") && "Choose an event, or all of them."}
          >
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing={8} mb={4}>
              {Object.entries(EVENTS).map(([event, meaning]) => (
                <Checkbox key={event} value={event} label={<code title={meaning}>{event}</code>} />
              ))}
            </SimpleGrid>
          </Checkbox.Group>
        )}
      </Stack>
      <TenantScope value={tenants} onChange={setTenants} error={fieldError(save.error, "tenants")} />
    </FormDialog>
  );
}

export function SecretDialog({ webhook: { name, secret = "" }, onClose }: { webhook: Webhook; onClose(): void }) {
  return (
    <ShownOnce title={`Secret of ${name}`} label="Secret" secret={secret} onClose={onClose}>
      Give it to the receiver, which uses it to check the <code>webhook-signature</code> header of each request.
    </ShownOnce>
  );
}
