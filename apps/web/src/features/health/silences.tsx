import { HEALTH_TITLES, type HealthFinding, type Silence } from "@headgate/shared/contract";
import { Button } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { DialogInput, FormDialog } from "../../components/form-dialog.tsx";
import { Section } from "../../components/page.tsx";
import { Radios } from "../../components/radios.tsx";
import { type Column, ROW_BUTTON, RowTable } from "../../components/row-table.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { Dated } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { healthQuery } from "../../lib/health.ts";
import { invalidateTenant } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const ROUTE = "/tenants/{slug}/health/silences";

const LENGTHS = [
  { value: "1h", label: "1 hour" },
  { value: "8h", label: "8 hours" },
  { value: "1d", label: "1 day" },
  { value: "7d", label: "1 week" },
  { value: "30d", label: "30 days" },
];

function useRefresh(slug: string) {
  const client = useQueryClient();
  return () => Promise.all([invalidateTenant(client, slug), client.invalidateQueries(healthQuery())]);
}

export function SilenceDialog({ finding, onClose }: { finding: HealthFinding; onClose(): void }) {
  const { tenant: slug, address, code } = finding;
  const [until, setUntil] = useState("1h");
  const [reason, setReason] = useState("");
  const refresh = useRefresh(slug);
  const silence = useMutation({
    mutationFn: () => unwrap(api.POST(ROUTE, { params: { path: { slug } }, body: { address, code, until, reason } })),
    onSuccess: () => refresh().then(onClose),
  });
  return (
    <FormDialog title="Silence this finding" submit="Silence" mutation={silence} fields={["reason"]} onClose={onClose}>
      <div>
        Until the silence ends, “{HEALTH_TITLES[code]}” for <Address address={address} /> does not count against {slug},
        and no webhook or metric reports it.
      </div>
      <Radios label="For" value={until} onChange={setUntil} options={LENGTHS} />
      <DialogInput
        member="reason"
        label="Reason"
        required={false}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function Silences({ slug }: { slug: string }) {
  const isOperator = useCan("operator", slug);
  const silences = useQuery({
    queryKey: ["tenants", slug, "silences"],
    queryFn: () => unwrap(api.GET(ROUTE, { params: { path: { slug } } })),
    refetchInterval: 30_000,
  });
  const end = useMutation({
    mutationFn: ({ address, code }: Silence) =>
      unwrap(api.DELETE(ROUTE, { params: { path: { slug }, query: { address, code } } })),
    onSettled: useRefresh(slug),
  });
  const columns: Column<Silence>[] = [
    { header: "Resource", width: "3fr", cell: ({ address }) => <Address address={address} /> },
    { header: "Finding", width: "170px", cell: ({ code }) => HEALTH_TITLES[code] },
    { header: "By", width: "5fr", cell: ({ author, reason }) => (reason ? `${author}: ${reason}` : author) },
    { header: "Until", width: "150px", cell: ({ until }) => <Dated verb="Ends" at={until} /> },
    {
      header: "Actions",
      width: "150px",
      actions: true,
      cell: (silence) =>
        isOperator && (
          <Button {...ROW_BUTTON} onClick={() => end.mutate(silence)}>
            End now
          </Button>
        ),
    },
  ];
  const items = silences.data?.items ?? [];
  return (
    <>
      <ProblemAlert error={silences.error ?? end.error} />
      {items.length > 0 && (
        <Section title="Silences">
          <RowTable label="Silences" columns={columns} items={items} keyOf={({ address, code }) => address + code} />
        </Section>
      )}
    </>
  );
}
