import type { WebhookDelivery } from "@headgate/shared/contract";
import { formatCount, parseJson, stringifyJson } from "@headgate/shared/values";
import { Button, Group } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { CircleCheck, CircleX, Clock, Inbox, RotateCw } from "lucide-react";
import { useState } from "react";
import type { Look } from "../../components/badges.tsx";
import { CodeBlock } from "../../components/code-block.tsx";
import { timeColumn } from "../../components/columns.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Facts } from "../../components/facts.tsx";
import { Choices, NoMatch } from "../../components/filters.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { Callout, EmptyState, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { usePaged } from "../../lib/use-paged.ts";

type Status = WebhookDelivery["status"];

const LOOKS: Record<Status, Look> = {
  delivered: { label: "Delivered", tone: "success", icon: CircleCheck },
  pending: { label: "Pending", tone: "warning", icon: Clock },
  failed: { label: "Failed", tone: "danger", icon: CircleX },
};
const RETRYING: Look = { label: "Retrying", tone: "danger", icon: RotateCw };
const lookOf = ({ status, error }: WebhookDelivery) => (status === "pending" && error ? RETRYING : LOOKS[status]);

const CHOICES = [
  { value: undefined, label: "All" },
  { value: "delivered", label: "Delivered" },
  { value: "pending", label: "Pending" },
  { value: "failing", label: "Failed" },
] as const;

export function Deliveries({ name }: { name: string }) {
  const { show } = useSearch({ from: "/_app/webhooks/$name" });
  const status = CHOICES.find(({ value }) => value === show)?.value;
  const [opened, setOpened] = useState<WebhookDelivery>();
  const deliveries = usePaged(
    ["webhooks", name, "deliveries", status],
    (cursor) =>
      api.GET("/webhooks/{name}/deliveries", { params: { path: { name }, query: { cursor, status, limit: 50 } } }),
    5000,
  );
  const columns: Column<WebhookDelivery>[] = [
    {
      header: "Event",
      width: "2fr",
      cell: (delivery) => (
        <>
          <button type="button" className={rowLink} onClick={() => setOpened(delivery)}>
            <code>{delivery.event}</code>
          </button>
          <span className="muted">{delivery.tenant}</span>
        </>
      ),
    },
    { header: "Status", width: "120px", cell: (delivery) => <Tag plain {...lookOf(delivery)} /> },
    {
      header: "Answer",
      width: "3fr",
      cell: ({ error, responseStatus, attempts }) =>
        attempts > 0 && (
          <span className="truncate">
            {error ?? `HTTP ${responseStatus}`}
            {attempts > 1 && <span className="muted"> · {formatCount(attempts, "attempt")}</span>}
          </span>
        ),
    },
    timeColumn("When", "120px", ({ createdAt }) => createdAt),
  ];
  return (
    <Section title="Deliveries" actions={<Choices choices={CHOICES} />}>
      <LoadedTable query={deliveries} label="Deliveries" columns={columns} keyOf={({ id }) => id}>
        {status ? (
          <NoMatch noun="delivery" />
        ) : (
          <EmptyState icon={Inbox} title="Nothing sent yet">
            Send a test to see that the receiver answers.
          </EmptyState>
        )}
      </LoadedTable>

      {opened && (
        <DeliveryDialog name={name} delivery={opened} onResent={setOpened} onClose={() => setOpened(undefined)} />
      )}
    </Section>
  );
}

/** How the last attempt went. */
export function Outcome({ delivery, noun }: { delivery: WebhookDelivery; noun: string }) {
  const { attempts, error, responseStatus, nextAttemptAt } = delivery;
  if (attempts === 0) return <Callout role="status">{noun} is about to be sent.</Callout>;
  return (
    <Callout role="status" tone={error ? "danger" : "success"} title={`${noun} was ${error ? "not " : ""}delivered`}>
      {error ?? `The receiver answered ${responseStatus}.`}{" "}
      {nextAttemptAt && (
        <>
          The next attempt is due <Time at={nextAttemptAt} />.
        </>
      )}
    </Callout>
  );
}

interface DeliveryDialogProps {
  name: string;
  delivery: WebhookDelivery;
  onResent(delivery: WebhookDelivery): void;
  onClose(): void;
}

function DeliveryDialog({ name, delivery, onResent, onClose }: DeliveryDialogProps) {
  const client = useQueryClient();
  const { id, event, attempts, lastAttemptAt, payload } = delivery;
  const resend = useMutation({
    mutationFn: () => unwrap(api.POST("/webhooks/{name}/deliveries/{id}/resend", { params: { path: { name, id } } })),
    onSuccess: () => client.invalidateQueries({ queryKey: ["webhooks", name] }),
  });
  return (
    <Dialog title={event} size={680} onClose={onClose}>
      <Outcome delivery={delivery} noun="The event" />
      <Facts
        facts={{
          Attempts: formatCount(attempts),
          "Last attempt": lastAttemptAt && <Time at={lastAttemptAt} />,
          "webhook-id": <code>{id}</code>,
        }}
      />
      <CodeBlock label="Payload">{stringifyJson(parseJson(payload), 2)}</CodeBlock>
      <ProblemAlert error={resend.error} />
      <Group justify="flex-end">
        <Button
          variant="default"
          leftSection={<RotateCw size={14} />}
          loading={resend.isPending}
          onClick={() => resend.mutate(undefined, { onSuccess: onResent })}
        >
          Send again
        </Button>
      </Group>
    </Dialog>
  );
}
